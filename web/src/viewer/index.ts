/** The PDF, the preview and the editor, kept in step. */

import type { Cell, Mark, Place, Result } from "../engine/types";
import { followLines, withPictures } from "../work/lines";
import type { Pictures } from "../work/output";
import { PlainEditor, type Editor } from "./editor";
import { Pages } from "./pages";
import { Positions } from "./positions";
import { Preview } from "./preview";

const CLICK_REACH = 24; // points from a block
const LONG_TEXT = 200_000; // characters: past this, a text area lags behind the keys

export interface Panes {
  pdf: HTMLElement;
  preview: HTMLElement;
  editor: HTMLElement;
}

export interface Target {
  page: number;
  places?: Place[];
  top?: number | null;
}

interface Handlers {
  copyTable(cells: Cell[]): void;
  failToShow(): void;
  onPick(page?: number): void;
}

/** Fetches the editor that suits a text, and gives a function that opens it. */
export async function loadEditor(length: number) {
  const long = length > LONG_TEXT && (await import("./long-editor"));
  return (pane: HTMLElement, area: HTMLTextAreaElement, onEdit: (text: string) => void): Editor =>
    long ? new long.LongEditor(pane, area, onEdit) : new PlainEditor(area);
}

export class Viewer {
  private pages: Pages;
  private preview: Preview;
  private positions: Positions;
  private text = "";
  /** The pane that the user is in. The others follow it, and their scrolling moves nothing. */
  private leader?: keyof Panes;
  private line = 0;
  private picked?: Mark;
  private listening = new AbortController();

  constructor(
    private panes: Panes,
    private editor: Editor,
    readonly result: Result,
    source: { pdf: Blob; password: string },
    private handlers: Handlers,
  ) {
    const inside = (pane: HTMLElement) => pane.firstElementChild as HTMLElement;
    this.positions = new Positions(result.marks, result.pages);
    this.pages = new Pages(panes.pdf, inside(panes.pdf), result.pages, source, {
      pick: (page, x, y) => this.light(this.positions.markAt(page, x, y, CLICK_REACH), "pdf"),
      fail: () => handlers.failToShow(),
    });
    this.preview = new Preview(panes.preview, inside(panes.preview), {
      pick: (line) => this.light(this.positions.markOnLine(line), "preview"),
      follow: (anchor) => this.follow(anchor),
      copyTable: (cells) => handlers.copyTable(cells),
    });
    this.listen();
  }

  show(text: string, pictures: Pictures, copyLabel: string): void {
    const { markdown, marks, pages } = this.result;
    const isEdited = text !== this.text;
    if (isEdited) {
      const follow = followLines(markdown, text);
      const moved = marks.map((mark) => ({
        ...mark,
        line: follow(mark.line),
        end: follow(mark.end),
      }));
      this.positions = new Positions(moved, pages);
      this.text = text;
    }
    this.preview.show(withPictures(markdown, text, pictures), pictures.files, copyLabel);
    if (isEdited && this.leader === "editor") this.lightCaret();
  }

  /** From the outline or a notice. */
  jump({ page, places, top }: Target): void {
    const [, x = 0, y = top ?? 0] = places?.[0] ?? [];
    this.light(this.positions.headingAt(page, top) ?? this.positions.markAt(page, x + 1, y + 1));
    if (places?.length || !this.picked) this.pages.light(places ?? [], page);
  }

  /** After panes have been shown, hidden or resized. */
  realign(): void {
    this.leader = undefined;
    if (this.picked) this.light(this.picked);
    else this.scrollOthers();
  }

  close(): void {
    this.listening.abort();
    this.editor.close();
    this.pages.close();
    this.preview.close();
    for (const pane of Object.values(this.panes) as Element[]) pane.scrollTop = 0;
  }

  private listen(): void {
    const options = { signal: this.listening.signal, passive: true, capture: true };
    for (const name of ["pdf", "preview", "editor"] as const) {
      const pane = this.panes[name];
      for (const event of ["wheel", "pointerdown", "keydown", "touchstart"])
        pane.addEventListener(event, () => (this.leader = name), options);
      pane.addEventListener("scroll", () => name === this.leader && this.onScroll(name), options);
    }
    for (const event of ["click", "keyup"])
      this.panes.editor.addEventListener(event, () => this.lightCaret(), options);
  }

  private onScroll(name: keyof Panes): void {
    this.picked = undefined;
    this.line = name === "pdf" ? this.positions.lineOf(this.pages.position) : this[name].line;
    this.scrollOthers();
  }

  private scrollOthers(): void {
    if (this.follows("pdf")) this.pages.position = this.positions.positionOf(this.line);
    if (this.follows("preview")) this.preview.line = this.line;
    if (this.follows("editor")) this.editor.line = this.line;
  }

  private follows(name: keyof Panes): boolean {
    return name !== this.leader && this.panes[name].clientHeight > 0;
  }

  private light(mark: Mark | undefined, clicked?: keyof Panes): void {
    this.leader = undefined;
    this.picked = mark;
    this.handlers.onPick(mark?.places[0]?.[0]);
    this.line = mark?.line ?? this.line;
    const scrolled = clicked && this.panes[clicked].scrollTop;
    this.preview.light(mark);
    this.pages.light(mark?.places ?? []);
    if (mark && this.follows("editor")) this.editor.putCaret(mark.line);
    if (clicked) this.panes[clicked].scrollTop = scrolled!; // what was clicked stays under the hand
  }

  private lightCaret(): void {
    const line = (this.line = this.editor.caretLine);
    this.picked = this.positions.markOnLine(line);
    this.preview.light({ line, end: line + 1 });
  }

  /** A link to a heading, or to the footnote `^label`. */
  private follow(anchor: string): void {
    const note = () => this.text.split("\n").findIndex((line) => line.startsWith(`[${anchor}]:`));
    const heading = this.positions.marks.find((mark) => mark.anchor === anchor);
    this.light(heading ?? this.positions.markOnLine(note()));
  }
}
