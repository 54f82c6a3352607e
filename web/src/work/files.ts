/** Files as they arrive: from the chooser or a drop, loose or in folders. */

export interface Arrival {
  file: File;
  path: string;
}

const WANTED = /\.(pdf|png|jpe?g)$/i;

export const isPhoto = (file: File) => /^image\/(png|jpeg)$/.test(file.type);

/** A file named by the user is always tried; a folder gives only its PDFs. */
const isWanted = ({ file, path }: Arrival) =>
  !path.includes("/") || (/\.pdf$/i.test(path) && !file.name.startsWith("._"));

export function chosen(files: FileList): Arrival[] {
  return [...files]
    .map((file) => ({ file, path: file.webkitRelativePath || file.name }))
    .filter(isWanted);
}

export async function dropped(transfer: DataTransfer): Promise<Arrival[]> {
  // The items can be read only during the event.
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const found = items.map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return walk(entry);
    return file ? [{ file, path: file.name }] : [];
  });
  return (await Promise.all(found)).flat().filter(isWanted);
}

async function walk(entry: FileSystemEntry): Promise<Arrival[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!some.length) break;
    children.push(...some);
  }
  children.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  return (await Promise.all(children.map(walk))).flat();
}

/** A path without its extension that any system can unpack, and that differs from those taken. */
export function outputPath(path: string, taken: Set<string>): string {
  const safe = path
    .replace(WANTED, "")
    .split("/")
    .map((part) => part.replace(/[\p{Cc}\\:*?"<>|]/gu, "_").replace(/^[. ]+|[. ]+$/g, "") || "_")
    .join("/");
  let unique = safe;
  for (let copy = 2; taken.has(folded(unique)); copy++) unique = `${safe} (${copy})`;
  taken.add(folded(unique));
  return unique;
}

/** As file systems that ignore case and composition compare names. */
export const folded = (path: string) => path.normalize().toLowerCase();
