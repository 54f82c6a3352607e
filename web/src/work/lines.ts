/** Follows the converter's lines through the user's edits. */

import { diffArrays } from "diff";
import type { Pictures } from "./output";

const PATIENCE = 150; // milliseconds: past this the text is all but rewritten

/** For each line as converted, and for the end of the text, the line where it now stands. */
export function followLines(converted: string, edited: string): (line: number) => number {
  if (converted === edited) return (line) => line;
  const [before, after] = [converted.split("\n"), edited.split("\n")];
  const changes = diffArrays(before, after, { timeout: PATIENCE }) ?? [
    { removed: true, added: false, count: before.length },
    { removed: false, added: true, count: after.length },
  ];
  const now: number[] = [];
  let line = 0;
  for (const [index, { added, removed, count }] of changes.entries()) {
    // Changed lines are paired with those that replace them, as far as they go.
    const next = changes[index + 1];
    const room = !removed ? count : next?.added ? next.count : 0;
    if (!added) for (let each = 0; each < count; each++) now.push(line + Math.min(each, room));
    if (!removed) line += count;
  }
  return (original) => now[original] ?? after.length;
}

/** The text with links in place of the figures' markers that the user has left as they were. */
export function withPictures(converted: string, edited: string, { lines }: Pictures): string {
  if (!lines.length) return edited;
  const follow = followLines(converted, edited);
  const [before, after] = [converted.split("\n"), edited.split("\n")];
  const moved = new Map<string | undefined, string | undefined>();
  for (const [line, linked] of lines) {
    if (after[follow(line)] === before[line]) after[follow(line)] = linked;
    else moved.set(before[line], moved.has(before[line]) ? undefined : linked);
  }
  // A marker that was cut and pasted is known by its wording, unless another shares it.
  return after.map((line) => moved.get(line) ?? line).join("\n");
}
