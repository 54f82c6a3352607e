/** The rendered Markdown. Only the chunks near the screen exist, so length costs almost nothing. */

import type { Cell } from "../engine/types";
import { cut, type Chunk } from "./chunks";
import { render, typesetMath } from "./markdown";
import { lastWhere } from "./positions";
import { bringIntoView, extent, readingPoint, scrollToPoint } from "./scrolling";

const NEAR = "200% 0px";
const PICTURE_DENSITY = 1.5; // makes a label in a picture about the size of the text
const SHORT = 12; // chunks: up to here all are kept, so that the browser's Find sees the whole text
const HEIGHT_PER_CHARACTER = 0.4; // pixels, with those per line: a guess until a chunk is rendered
const HEIGHT_PER_LINE = 16;

interface Part extends Chunk {
  element: HTMLElement;
}

interface Handlers {
  pick(line: number): void;
  follow(anchor: string): void;
  copyTable(cells: Cell[]): void;
}

export class Preview {
  private parts: Part[] = [];
  private pictures = new Map<string, Blob>();
  private addresses = new Map<Blob, string>();
  private lit?: { line: number; end: number };
  private copyLabel = "";
  private observer: IntersectionObserver;

  constructor(
    private pane: HTMLElement,
    private page: HTMLElement,
    private handlers: Handlers,
  ) {
    const onChange = (entries: IntersectionObserverEntry[]) => {
      for (const { target, isIntersecting } of entries) {
        const part = this.parts.find(({ element }) => element === target);
        if (part && isIntersecting) this.fill(part);
        else if (part && this.parts.length > SHORT) this.empty(part);
      }
    };
    this.observer = new IntersectionObserver(onChange, { root: pane, rootMargin: NEAR });
    page.onclick = (event) => this.onClick(event);
  }

  show(markdown: string, pictures: Map<string, Blob>, copyLabel: string): void {
    const isRestyled = copyLabel !== this.copyLabel;
    [this.pictures, this.copyLabel] = [pictures, copyLabel];
    const old = this.parts;
    this.parts = cut(markdown).map((chunk, index) => ({
      ...chunk,
      element: old[index]?.element ?? this.page.appendChild(document.createElement("div")),
    }));
    for (const { element } of old.slice(this.parts.length)) {
      this.observer.unobserve(element);
      element.remove();
    }
    for (const [index, part] of this.parts.entries()) {
      if (old[index]?.text === part.text && !isRestyled) continue;
      if (part.element.hasChildNodes() || this.parts.length <= SHORT) this.draw(part);
      else if (!old[index]) part.element.style.height = `${guessHeight(part)}px`;
      this.observer.observe(part.element);
    }
  }

  close(): void {
    this.observer.disconnect();
    this.page.replaceChildren();
    for (const address of this.addresses.values()) URL.revokeObjectURL(address);
  }

  /** The line at the reading point, with a fraction. */
  get line(): number {
    const y = readingPoint(this.pane);
    const isAbove = (element: Element) => extent(element, this.pane).top <= y;
    const part = this.parts[lastWhere(this.parts, ({ element }) => isAbove(element))];
    if (!part) return 0;
    const blocks = blocksOf(part);
    const { line, end, element } = blocks[lastWhere(blocks, (b) => isAbove(b.element))] ?? part;
    const { top, height } = extent(element, this.pane);
    return line + (end - line) * Math.max(0, Math.min((y - top) / (height || 1), 1));
  }

  set line(target: number) {
    const block = this.blockOn(target);
    if (!block) return;
    const { top, height } = extent(block.element, this.pane);
    const share = Math.min((target - block.line) / (block.end - block.line), 1);
    scrollToPoint(this.pane, top + height * Math.max(share, 0));
  }

  /** Lights up the blocks on some lines, and brings the first into view. */
  light(lines: { line: number; end: number } | undefined): void {
    this.lit = lines;
    const block = lines && this.blockOn(lines.line);
    for (const part of this.parts) if (part.element.hasChildNodes()) this.paint(part);
    if (block) bringIntoView(block.element, this.pane);
  }

  private blockOn(line: number) {
    const index = lastWhere(this.parts, (part) => part.line <= line);
    // With its neighbours, which would otherwise move it as they take their true heights.
    for (const near of this.parts.slice(Math.max(index - 1, 0), index + 2)) this.fill(near);
    const blocks = this.parts[index] ? blocksOf(this.parts[index]) : [];
    return blocks[lastWhere(blocks, (block) => block.line <= line)];
  }

  private fill(part: Part): void {
    if (!part.element.hasChildNodes()) this.draw(part);
  }

  private empty({ element }: Part): void {
    if (!element.hasChildNodes() || !element.offsetHeight) return;
    element.style.height = `${element.getBoundingClientRect().height}px`;
    element.replaceChildren();
  }

  private draw(part: Part): void {
    const content = render(part.text);
    for (const image of content.querySelectorAll("img")) this.attachPicture(image);
    for (const table of content.querySelectorAll("table")) this.frame(table);
    for (const link of content.querySelectorAll("a[href]:not([href^='#'])")) {
      link.setAttribute("target", "_blank");
      link.setAttribute("rel", "noopener noreferrer");
    }
    part.element.replaceChildren(content);
    part.element.style.height = "";
    this.paint(part);
    typesetMath(part.element).catch(() => {}); // without KaTeX, the source shows
  }

  private paint(part: Part): void {
    for (const { line, end, element } of blocksOf(part)) {
      const isLit = !!this.lit && line < this.lit.end && this.lit.line < end;
      element.classList.toggle("lit", isLit);
    }
  }

  private attachPicture(image: HTMLImageElement): void {
    const path = image.dataset.path ?? "";
    const picture = this.pictures.get(path) ?? this.pictures.get(decoded(path));
    if (!picture) return image.replaceWith(image.alt || path);
    if (!this.addresses.has(picture)) this.addresses.set(picture, URL.createObjectURL(picture));
    image.srcset = `${this.addresses.get(picture)} ${PICTURE_DENSITY}x`;
  }

  /** A table scrolls sideways by itself, and has a button to copy it. */
  private frame(table: HTMLTableElement): void {
    const frame = Object.assign(document.createElement("div"), { className: "table" });
    const scroller = Object.assign(document.createElement("div"), { tabIndex: 0 });
    const button = Object.assign(document.createElement("button"), {
      textContent: this.copyLabel,
      onclick: () => this.handlers.copyTable(cellsOf(table)),
    });
    Object.assign(frame.dataset, table.dataset);
    table.removeAttribute("data-line");
    table.replaceWith(frame);
    scroller.append(table);
    frame.append(scroller, button);
    // Markdown has no table without a header, so the converter writes an empty one.
    if (!table.tHead?.textContent.trim()) table.deleteTHead();
    for (const corner of table.querySelectorAll<HTMLTableCellElement>("th:empty")) {
      const { rowSpan, colSpan } = corner;
      corner.replaceWith(Object.assign(document.createElement("td"), { rowSpan, colSpan }));
    }
  }

  private onClick(event: MouseEvent): void {
    const target = event.target as Element;
    const address = target.closest("a")?.getAttribute("href");
    if (address?.startsWith("#")) {
      event.preventDefault();
      return this.handlers.follow(decoded(address.slice(1)));
    }
    const part = this.parts.find(({ element }) => element.contains(target));
    const block = target.closest<HTMLElement>("[data-line]");
    if (part && block && !address) this.handlers.pick(part.line + Number(block.dataset.line));
  }
}

function guessHeight({ text, line, end }: Chunk): number {
  return text.length * HEIGHT_PER_CHARACTER + (end - line) * HEIGHT_PER_LINE;
}

function blocksOf(part: Part) {
  return [...part.element.querySelectorAll<HTMLElement>("[data-line]")].map((element) => ({
    element,
    line: part.line + Number(element.dataset.line),
    end: part.line + Number(element.dataset.end),
  }));
}

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/** The cells as shown, so with the user's edits, each at the corner of what it spans. */
function cellsOf(table: HTMLTableElement): Cell[] {
  const cells: Cell[] = [];
  const freeFromRow: number[] = [];
  for (const [row, { cells: inRow }] of [...table.rows].entries()) {
    let column = 0;
    for (const cell of inRow) {
      while ((freeFromRow[column] ?? 0) > row) column++;
      const copy = cell.cloneNode(true) as Element;
      for (const mark of copy.querySelectorAll(".katex-html, annotation, a[href^='#^']"))
        mark.remove();
      for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith(" ");
      cells.push([row, column, copy.textContent]);
      for (let each = 0; each < cell.colSpan; each++) freeFromRow[column++] = row + cell.rowSpan;
    }
  }
  return cells;
}
