/** The PDF's pages. Each has its space from the start, and is drawn only while near the screen. */

import type { PDFDocumentProxy, RenderTask } from "pdfjs-dist";
import type { PageSize, Place } from "../engine/types";
import { lastWhere } from "./positions";
import { bringIntoView, extent, readingPoint, scrollToPoint } from "./scrolling";

const NEAR = "100% 0px";
const SETTLE = 60; // milliseconds: pages that fly past are never drawn
const MOST_PIXELS = 12e6; // of one canvas, within what phones allow
const A4 = { width: 595, height: 842 };

interface Sheet extends PageSize {
  element: HTMLElement;
  task?: RenderTask;
  drawnWidth?: number;
}

interface Handlers {
  pick(page: number, x: number, y: number): void;
  fail(): void;
}

export class Pages {
  private sheets: Sheet[];
  private near = new Set<Sheet>();
  private document?: Promise<PDFDocumentProxy>;
  private lights: HTMLElement[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private observers: { disconnect(): void }[];

  constructor(
    private pane: HTMLElement,
    private stack: HTMLElement,
    sizes: PageSize[],
    private source: { pdf: Blob; password: string },
    private handlers: Handlers,
  ) {
    this.sheets = sizes.map((size) => this.makeSheet(size));
    const byElement = new Map(this.sheets.map((sheet) => [sheet.element as Element, sheet]));
    const onChange = (entries: IntersectionObserverEntry[]) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) this.near.add(byElement.get(target)!);
        else this.erase(byElement.get(target)!);
      }
      this.drawSoon();
    };
    const nearness = new IntersectionObserver(onChange, { root: pane, rootMargin: NEAR });
    const width = new ResizeObserver(() => this.drawSoon());
    for (const { element } of this.sheets) nearness.observe(stack.appendChild(element));
    width.observe(stack);
    this.observers = [nearness, width];
  }

  close(): void {
    clearTimeout(this.timer);
    for (const observer of this.observers) observer.disconnect();
    for (const sheet of this.near) this.erase(sheet);
    this.stack.replaceChildren();
    this.document?.then((pdf) => pdf.destroy()).catch(() => {});
  }

  /** At the reading point: the page's index, plus the fraction of the way down it. */
  get position(): number {
    const y = readingPoint(this.pane);
    const index = lastWhere(this.sheets, ({ element }) => extent(element, this.pane).top <= y);
    const { top, height } = extent(this.sheets[index]!.element, this.pane);
    return index + Math.max(0, Math.min((y - top) / (height || 1), 0.999));
  }

  set position(target: number) {
    const index = Math.min(Math.floor(target), this.sheets.length - 1);
    const { top, height } = extent(this.sheets[index]!.element, this.pane);
    scrollToPoint(this.pane, target && top + height * (target - index));
  }

  /** Lights up places, and brings the first into view: failing that, the given page. */
  light(places: Place[], page?: number): void {
    for (const light of this.lights) light.remove();
    this.lights = places.flatMap(([number, x0, top, x1, bottom]) => {
      const sheet = this.sheetOf(number);
      if (!sheet) return [];
      const light = Object.assign(document.createElement("div"), { className: "lit" });
      const across = (length: number) => `${(100 * length) / sheet.width}%`;
      const down = (length: number) => `${(100 * length) / sheet.height}%`;
      const box = { left: across(x0), top: down(top), width: across(x1 - x0) };
      Object.assign(light.style, box, { height: down(bottom - top) });
      return sheet.element.appendChild(light);
    });
    const first = this.lights[0] ?? this.sheetOf(page)?.element;
    if (first) bringIntoView(first, this.pane);
    if (this.lights[0] && this.pane.scrollWidth > this.pane.clientWidth) {
      const { offsetLeft, offsetWidth } = this.lights[0]; // when zoomed in, centre it too
      this.pane.scrollLeft = offsetLeft - Math.max(this.pane.clientWidth - offsetWidth, 0) / 2;
    }
  }

  private sheetOf(page?: number): Sheet | undefined {
    return this.sheets.find(({ number }) => number === page);
  }

  private makeSheet(stated: PageSize): Sheet {
    const size = stated.width && stated.height ? stated : { ...stated, ...A4 }; // a failed page
    const element = Object.assign(document.createElement("div"), { className: "sheet" });
    element.dataset.page = `${size.number}`;
    element.style.aspectRatio = `${size.width} / ${size.height}`;
    element.onclick = ({ clientX, clientY }) => {
      const { left, top, width } = element.getBoundingClientRect();
      const scale = size.width / width;
      this.handlers.pick(size.number, (clientX - left) * scale, (clientY - top) * scale);
    };
    return { ...size, element };
  }

  private drawSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      for (const sheet of this.near) this.draw(sheet).catch(() => {}); // cancelled, or damaged
    }, SETTLE);
  }

  private async draw(sheet: Sheet): Promise<void> {
    const widest = Math.sqrt((MOST_PIXELS * sheet.width) / sheet.height);
    const width = Math.round(Math.min(sheet.element.clientWidth * devicePixelRatio, widest));
    if (!width || width === sheet.drawnWidth) return;
    sheet.drawnWidth = width;
    const page = await (await (this.document ??= this.open())).getPage(sheet.number);
    if (sheet.drawnWidth !== width) return;
    const viewport = page.getViewport({ scale: width / page.getViewport({ scale: 1 }).width });
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [width, viewport.height];
    sheet.task?.cancel();
    await (sheet.task = page.render({ canvas, viewport })).promise;
    page.cleanup();
    sheet.element.querySelector("canvas")?.remove();
    sheet.element.prepend(canvas);
  }

  private async open(): Promise<PDFDocumentProxy> {
    try {
      return await (await import("./pdf")).openPdf(this.source.pdf, this.source.password);
    } catch (error) {
      this.handlers.fail();
      throw error;
    }
  }

  private erase(sheet: Sheet): void {
    if (!this.near.delete(sheet)) return;
    sheet.task?.cancel();
    sheet.drawnWidth = undefined;
    sheet.element.querySelector("canvas")?.remove();
  }
}
