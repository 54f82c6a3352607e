/** A worker: Pyodide, and the calls into untypeset.browser that the page may make. */

import { expose } from "comlink";
import type { PyProxy } from "pyodide/ffi";
import { packFiles, FOR_OCR, type Pack } from "./packs";
import { Python } from "./python";
import { asProblem, Problem } from "./types";
import type {
  Cell,
  Chapter,
  Drawn,
  NamedBytes,
  OutlineEntry,
  Result,
  Source,
  Style,
} from "./types";

const WARM_UP_AFTER = 50; // milliseconds: a file that is already waiting goes first
const REHEARSALS = 10; // the browser optimises only what has run for a while

let hasOpened = false;
let python: Python;
let entry: (name: string, ...args: unknown[]) => unknown;
let inference: Promise<unknown> | undefined;

/** Bytes cross as they are, and every other result as JSON. */
function receive<T>(reply: unknown): T {
  if (typeof reply === "string") return JSON.parse(reply) as T;
  const bytes = (reply as PyProxy).toJs() as T;
  (reply as PyProxy).destroy();
  return bytes;
}

/** Calls a function of untypeset.browser. */
function call<T = void>(name: string, ...args: unknown[]): T {
  const sent = args.map((value) => (value instanceof Uint8Array ? value : JSON.stringify(value)));
  return receive(entry(name, ...sent));
}

type Bytes = Uint8Array<ArrayBuffer>;
const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

const calls = {
  holdForLife: (lock: string) =>
    new Promise<void>((held) => {
      void navigator.locks.request(lock, () => (held(), new Promise(() => {})));
    }),
  async start(site: string, controlled: boolean) {
    try {
      python = await Python.start(site, controlled);
      entry = python.pyodide.pyimport("untypeset.browser.call") as typeof entry;
      warmUp(REHEARSALS);
    } catch (error) {
      console.error(error);
      throw error instanceof Problem ? error : new Problem("unsupported");
    }
  },
  isUncontrolled: () => navigator.serviceWorker?.controller === null,
  install: (...packs: Pack[]) => python.install(...packs),

  async open({ id, pdf, password, pages }: Source) {
    hasOpened = true;
    call("pages.check_size", pdf.size);
    return call<number[]>("pages.open_file", id, await bytesOf(pdf), password, pages);
  },
  read: (id: number, pages: number[]) => call("pages.read", id, pages),
  readFor: (id: number, pages: number[]) => call<Bytes>("pages.read_for_lead", id, pages),
  accept: (id: number, layouts: Uint8Array) => call("pages.accept", id, layouts),
  pagesForOcr: (id: number) => call<number[]>("pages.pages_for_ocr", id),
  async recognise(id: number, page: number) {
    await python.install(...FOR_OCR);
    const engine = await (inference ??= loadOcr());
    const recognise = python.pyodide.pyimport("untypeset.browser.pages.recognise") as (
      ...args: unknown[]
    ) => Promise<unknown>;
    return receive<Bytes>(await recognise(id, page, engine));
  },
  buildFirst: (id: number, count: number, style: Style) =>
    call<Result | null>("pages.build_first", id, count, style),
  build: (id: number, style: Style) => call<Result>("pages.build", id, style),
  close: (id: number) => call("pages.close_file", id),

  json: (id: number) => call<string>("exports.as_json", id),
  chapters: (id: number, imageFolder: string) =>
    call<Chapter[]>("exports.as_chapters", id, imageFolder),
  async drawNext(id: number, { pdf, password }: Source): Promise<NamedBytes | null> {
    if (!call<boolean>("pictures.is_drawing", id))
      call("pictures.start_drawing", id, await bytesOf(pdf), password);
    const name = call<string | null>("pictures.draw_next", id);
    return name === null ? null : { name, bytes: call("pictures.last_picture", id) };
  },
  drawnSoFar: (id: number, imageFolder: string) =>
    call<Drawn>("pictures.drawn_so_far", id, imageFolder),
  forget: (id: number) => call("pages.forget", id),

  writeOutline: (entries: OutlineEntry[], format: string) =>
    call<string>("exports.write_outline", entries, format),
  async addBookmarks({ pdf, password }: Source, entries: OutlineEntry[]) {
    await python.install("bookmarks");
    return call<Bytes>("exports.with_bookmarks", await bytesOf(pdf), password, entries);
  },
  writeTable: (cells: Cell[]) => call<string>("exports.write_cells", cells),
  async wrapPhoto(jpeg: Uint8Array) {
    await python.install("renderer");
    return call<Bytes>("pages.wrap_photo", jpeg);
  },
};

function warmUp(rounds: number): void {
  setTimeout(() => {
    if (hasOpened || !rounds) return;
    call("warm_up.rehearse");
    warmUp(rounds - 1);
  }, WARM_UP_AFTER);
}

async function loadOcr(): Promise<unknown> {
  try {
    const { loadInference } = await import("../ocr");
    const files = packFiles("ocr", python.site);
    return await loadInference(Object.fromEntries(files.map(({ name, url }) => [name, url])));
  } catch (error) {
    inference = undefined;
    console.error(error);
    // A fetch or an import that fails throws a TypeError. ONNX Runtime throws plain errors.
    throw new Problem(error instanceof TypeError ? "download" : "unsupported");
  }
}

type Failure = { kind: string; message: string; fatal: boolean };

async function answer(name: keyof Calls, args: unknown[]): Promise<{ value: unknown } | Failure> {
  let reply;
  try {
    reply = { value: await (calls[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    reply = describe(error);
  }
  if (!python?.missedFile) return reply;
  // The worker has taken a font to be unreadable, and may remember that.
  return { kind: "download", message: "", fatal: true };
}

function describe(error: unknown): Failure {
  if (python && error instanceof python.pyodide.ffi.PythonError) {
    const [kind, message] = call<[string, string]>("failure.last_error");
    return { kind, message, fatal: kind === "memory" };
  }
  if ((error as { pyodide_fatal_error?: boolean }).pyodide_fatal_error)
    return { kind: "crash", message: "", fatal: true };
  const { kind, message } = asProblem(error);
  return { kind, message, fatal: false };
}

export type Calls = typeof calls;
export type Answer = typeof answer;
expose(answer);
