/** A finished conversion. Its document lives in a worker, and is made again if that has ended. */

import { signal } from "@preact/signals";
import { convert, type Request } from "../engine/convert";
import type { Converter } from "../engine/converter";
import { download } from "../engine/packs";
import { asProblem, Problem, type Drawn, type Result } from "../engine/types";
import { site } from "../site";

export interface Pictures extends Drawn {
  files: Map<string, Blob>; // by the path that the Markdown links to
}

export const NO_PICTURES: Pictures = { files: new Map(), lines: [], notices: [] };
const SHOW_EVERY = 1500; // milliseconds between updates, while a long document is drawn

export class Output {
  readonly pictures = signal(NO_PICTURES);
  /** How many pictures are done, while they are being drawn, or why they are not. */
  readonly drawing = signal<number | Problem | undefined>(undefined);
  private drawn?: Promise<Pictures>;
  private restoring?: Promise<void>;
  private closing = new AbortController();
  /** How many are waiting for the pictures. With none, drawing pauses and leaves the core free. */
  private watchers = 0;
  private resume?: () => void;

  constructor(
    readonly result: Result,
    readonly request: Request,
    private home: Converter,
    private imageFolder: string,
  ) {}

  get notices() {
    return [...this.result.notices, ...this.pictures.value.notices];
  }

  get lacksPictures(): boolean {
    return this.drawing.value instanceof Problem;
  }

  json(): Promise<string> {
    return this.ask((home, id) => home.call("json", id));
  }

  chapters() {
    return this.ask(async (home, id) => {
      // A worker that has taken over has not drawn them yet.
      if (this.pictures.value.files.size) await this.drawOn(home, id);
      return home.call("chapters", id, this.imageFolder);
    });
  }

  /**
   * Draws the figures, once, or `until` they are no longer in view. Only now is the renderer
   * fetched. `drawing` says if that fails.
   */
  draw(until?: AbortSignal): Promise<Pictures> {
    this.watchers++;
    until?.addEventListener("abort", () => this.watchers--);
    this.resume?.();
    if (!this.result.pictures) return Promise.resolve(NO_PICTURES);
    return (this.drawn ??= this.ask((home, id) => this.drawOn(home, id)).then(
      () => this.pictures.value,
      (error: unknown) => {
        this.drawn = undefined;
        this.drawing.value = asProblem(error);
        return this.pictures.value;
      },
    ));
  }

  close(): void {
    this.closing.abort();
    this.home.call("forget", this.request.source.id).catch(() => {});
  }

  private async drawOn(home: Converter, id: number): Promise<void> {
    if (!this.result.pictures) return;
    const packs = this.result.needsFont ? (["renderer", "font"] as const) : (["renderer"] as const);
    this.drawing.value = 0;
    await download(packs, site);
    await this.watched();
    await home.call("install", ...packs);
    const files = new Map(this.pictures.value.files);
    const show = async () => {
      const drawn = await home.call("drawnSoFar", id, this.imageFolder);
      this.pictures.value = { files: new Map(files), ...drawn };
      return performance.now();
    };
    let shown = performance.now();
    for (let picture; (picture = await home.call("drawNext", id, this.request.source));) {
      this.closing.signal.throwIfAborted();
      files.set(
        `${this.imageFolder}/${picture.name}`,
        new Blob([picture.bytes], { type: "image/png" }),
      );
      this.drawing.value = files.size;
      if (performance.now() - shown > SHOW_EVERY) shown = await show();
      await this.watched();
    }
    await show();
    this.drawing.value = undefined;
  }

  private async watched(): Promise<void> {
    while (!this.watchers) await new Promise<void>((wake) => (this.resume = wake));
  }

  private async ask<T>(question: (home: Converter, id: number) => Promise<T>): Promise<T> {
    const { id } = this.request.source;
    const home = this.home;
    try {
      return await question(home, id);
    } catch (error) {
      if (!home.ended) throw error;
    }
    if (this.home === home) await (this.restoring ??= this.restore());
    return question(this.home, id);
  }

  private async restore(): Promise<void> {
    try {
      this.home = (await convert({ ...this.request, signal: this.closing.signal })).home;
    } finally {
      this.restoring = undefined;
    }
  }
}
