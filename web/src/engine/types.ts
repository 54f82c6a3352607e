/** What crosses between the page and its workers. untypeset.browser writes these shapes. */

export interface Source {
  id: number; // new for each conversion
  pdf: Blob;
  password: string;
  pages: string;
}

export interface Style {
  tables: "auto" | "pipe" | "html";
  page_markers: boolean;
  toc: boolean;
}

export type Place = [page: number, x0: number, top: number, x1: number, bottom: number];

/** A block's lines in the Markdown (from 0, `end` excluded) and where it stands in the PDF. */
export interface Mark {
  line: number;
  end: number;
  places: Place[];
  anchor?: string;
}

export interface Notice {
  kind: string;
  page: number | null;
  missing: boolean; // whether content is absent from the result
  text: string;
  places: Place[];
}

export interface OutlineEntry {
  title: string;
  level: number;
  page: number;
  label: string;
  top: number | null;
}

export interface PageSize {
  number: number;
  width: number;
  height: number;
}

export interface Result {
  markdown: string;
  marks: Mark[];
  notices: Notice[];
  outline: OutlineEntry[];
  pages: PageSize[];
  producer: string;
  pictures: number; // how many there are to draw
  needsFont: boolean; // whether drawing them needs the Chinese fallback font
}

export interface NamedBytes {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Drawn {
  lines: [line: number, linked: string][]; // the lines of the Markdown that become links
  notices: Notice[];
}

export interface Chapter {
  name: string;
  text: string;
  line: number; // where it starts in the whole Markdown
}

export type Cell = [row: number, column: number, text: string];

/** A failure with a stable kind, by which it is translated. */
export class Problem extends Error {
  constructor(
    readonly kind: string,
    message = "",
  ) {
    super(message);
  }
}

export function asProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof DOMException && /^Not(Readable|Found)Error$/.test(error.name))
    return new Problem("file-changed");
  return new Problem("internal", error instanceof Error ? error.name : "");
}
