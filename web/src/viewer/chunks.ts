/** Cuts Markdown between blocks, so that the preview renders only the parts near the screen. */

export interface Chunk {
  line: number;
  end: number;
  text: string;
}

const SIZE = 6000; // characters: a few screens, and a few milliseconds to render

export function cut(markdown: string): Chunk[] {
  const lines = markdown.split("\n");
  const chunks: Chunk[] = [];
  let start = 0;
  let size = 0;
  let closer: RegExp | undefined; // ends the open block that may hold blank lines
  const push = (end: number) => {
    chunks.push({ line: start, end, text: lines.slice(start, end).join("\n") });
    [start, size] = [end, 0];
  };
  for (const [number, line] of lines.entries()) {
    const startsBlock = !closer && !lines[number - 1] && /^\S/.test(line);
    if (startsBlock && size > SIZE) push(number);
    size += line.length + 1;
    closer = closer ? (closer.test(line) ? undefined : closer) : closerOf(line);
  }
  push(lines.length);
  return chunks;
}

function closerOf(line: string): RegExp | undefined {
  const fence = /^(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
  if (fence) return new RegExp(`^${fence}+\\s*$`);
  const closer = line.startsWith("<table") ? /<\/table>/ : line.startsWith("<!--") ? /-->/ : null;
  return closer && !closer.test(line) ? closer : undefined;
}
