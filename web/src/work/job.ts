/** One file: its conversion, its result, and the user's edits to it. */

import { batch, computed, signal, type Signal } from "@preact/signals";
import { convert, type Progress, type Request } from "../engine/convert";
import type { Converter } from "../engine/converter";
import { download } from "../engine/packs";
import * as pool from "../engine/pool";
import { asProblem, Problem } from "../engine/types";
import type { OutlineEntry, Result, Style } from "../engine/types";
import { site } from "../site";
import { isPhoto } from "./files";
import { Output } from "./output";

export interface Settings {
  pages: string;
  style: Style;
  ocr: Request["ocr"];
}

let conversions = 0;

export class Job {
  readonly state = signal<"converting" | "done" | "error" | "cancelled">("converting");
  readonly progress = signal<Progress>({ step: "waiting", done: 0, total: 0 });
  readonly problem = signal<Problem | undefined>(undefined);
  /** The last result. It stays, with its edits, until another conversion succeeds. */
  readonly output = signal<Output | undefined>(undefined);
  readonly firstPages = signal<Result | undefined>(undefined);
  /** Pages that need OCR and have not had it. */
  readonly unread = signal<number[]>([]);
  readonly text = signal("");
  readonly outline = signal<OutlineEntry[]>([]);
  readonly edited = computed(() => {
    const result = this.output.value?.result;
    return (
      !!result && (this.text.value !== result.markdown || this.outline.value !== result.outline)
    );
  });
  readonly settings: Signal<Settings>;
  pdf: Blob;
  pickedPage?: number;
  password = "";
  private recognised = new Map<number, Uint8Array>();
  private running = new AbortController();
  private isWorthFinishing = () => false;

  /** `path` is where its output goes in a zip: unique, and without an extension. */
  constructor(
    readonly file: File,
    readonly path: string,
    settings: Settings,
  ) {
    this.pdf = file;
    this.settings = signal(settings);
  }

  get stem(): string {
    return this.path.slice(this.path.lastIndexOf("/") + 1);
  }

  async run(changes: Partial<Settings> = {}): Promise<void> {
    this.running.abort();
    const { signal } = (this.running = new AbortController());
    const { pages, style, ocr } = (this.settings.value = { ...this.settings.value, ...changes });
    const readBefore = this.recognised.size;
    this.isWorthFinishing = () => this.recognised.size > readBefore || !this.output.value;
    const unlessCancelled =
      <T>(target: { value: T }) =>
      (value: T) => {
        if (!signal.aborted) target.value = value;
      };
    batch(() => {
      this.progress.value = { step: "waiting", done: 0, total: 0 };
      this.problem.value = undefined;
      this.state.value = "converting";
    });
    try {
      if (this.pdf === this.file && isPhoto(this.file)) this.pdf = await wrapPhoto(this.file);
      const source = { id: ++conversions, pdf: this.pdf, password: this.password, pages };
      const request = { source, style, ocr, recognised: this.recognised, signal };
      const { result, home } = await convert({
        ...request,
        onProgress: unlessCancelled(this.progress),
        onFirstPages: unlessCancelled(this.firstPages),
        onUnread: unlessCancelled(this.unread),
      });
      if (!signal.aborted) this.finish(result, request, home);
    } catch (error) {
      if (!signal.aborted) this.stop("error", asProblem(error));
    }
  }

  /** Stops at once. During OCR, the pages that have been read are kept and converted. */
  cancel(): void {
    if (this.state.value !== "converting") return;
    const inOcr = ["downloading", "recognising"].includes(this.progress.value.step);
    this.running.abort();
    if (inOcr && this.isWorthFinishing()) void this.run({ ocr: "stopped" });
    else this.stop(this.output.value ? "done" : "cancelled");
  }

  close(): void {
    this.running.abort();
    this.output.value?.close();
  }

  private finish(result: Result, request: Request, home: Converter): void {
    this.output.value?.close();
    batch(() => {
      this.output.value = new Output(result, request, home, `${this.stem}_images`);
      this.text.value = result.markdown;
      this.outline.value = result.outline;
      this.stop("done");
    });
  }

  private stop(state: "done" | "error" | "cancelled", problem?: Problem): void {
    batch(() => {
      this.firstPages.value = undefined;
      this.problem.value = problem;
      this.state.value = state;
    });
  }
}

async function wrapPhoto(file: File): Promise<Blob> {
  const { imageToJpeg } = await import("../ocr/image");
  const jpeg = await imageToJpeg(file).catch(() => {
    throw new Problem("bad-image");
  });
  await download(["renderer"], site);
  return new Blob([await (await pool.any()).call("wrapPhoto", jpeg)]);
}
