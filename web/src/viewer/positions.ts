/** Relates lines of the Markdown to places in the PDF. */

import type { Mark, PageSize, Place } from "../engine/types";

/** A line, and a position in the PDF: the page's index plus the fraction of the way down it. */
type Anchor = [line: number, position: number];

/** The index of the last item that passes a test which the items pass up to some point. */
export function lastWhere<T>(items: ArrayLike<T>, test: (item: T) => boolean): number {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (test(items[middle]!)) low = middle;
    else high = middle - 1;
  }
  return low;
}

export class Positions {
  private anchors: Anchor[];

  constructor(
    readonly marks: Mark[],
    pages: PageSize[],
  ) {
    const end: Anchor = [marks.at(-1)?.end ?? 1, pages.length];
    this.anchors = [[0, 0], ...anchorsOf(marks, pages), end];
  }

  positionOf(line: number): number {
    return this.interpolate(line, 0, 1);
  }

  lineOf(position: number): number {
    return this.interpolate(position, 1, 0);
  }

  markOnLine(line: number): Mark | undefined {
    return this.marks.findLast((mark) => mark.line <= line && line < mark.end);
  }

  headingAt(page: number, top?: number | null): Mark | undefined {
    if (typeof top !== "number") return undefined;
    const isThere = (place: Place) => place[0] === page && Math.abs(place[2] - top) < 1;
    return this.marks.find((mark) => mark.anchor !== undefined && mark.places.some(isThere));
  }

  /** The block at a point of a page or, within `reach` points, the nearest. */
  markAt(page: number, x: number, y: number, reach = Infinity): Mark | undefined {
    let best: Mark | undefined;
    for (const mark of this.marks) {
      for (const place of mark.places) {
        const distance = place[0] === page ? distanceTo(place, x, y) : Infinity;
        if (distance < reach) [best, reach] = [mark, distance];
      }
    }
    return best;
  }

  private interpolate(value: number, from: 0 | 1, to: 0 | 1): number {
    const index = lastWhere(this.anchors, (anchor) => anchor[from] <= value);
    const [before, after] = [this.anchors[index]!, this.anchors[index + 1]];
    if (!after || after[from] === before[from]) return before[to];
    const share = (value - before[from]) / (after[from] - before[from]);
    return before[to] + share * (after[to] - before[to]);
  }
}

function distanceTo([, x0, top, x1, bottom]: Place, x: number, y: number): number {
  return Math.hypot(Math.max(x0 - x, 0, x - x1), Math.max(top - y, 0, y - bottom));
}

/** They only ever advance, so that neither pane jumps back while the other scrolls on. */
function anchorsOf(marks: Mark[], pages: PageSize[]): Anchor[] {
  const starts = new Map<number, { line: number; top: number }[]>();
  let reached = 0;
  for (const { line, end, places } of marks) {
    for (const [index, [page, , top]] of places.entries()) {
      if (page < reached) continue; // a note or a figure that was held back
      reached = page;
      if (!starts.has(page)) starts.set(page, []);
      starts.get(page)!.push({ line: line + ((end - line) * index) / places.length, top });
    }
  }
  return pages.flatMap(({ number, height }, index) => {
    const onPage = starts.get(number) ?? [];
    const isOneColumn = onPage.every(({ top }, rank) => top >= (onPage[rank - 1]?.top ?? 0));
    return onPage.map(({ line, top }, rank): Anchor => {
      const fraction = isOneColumn ? top / (height || 1) : (rank + 0.5) / onPage.length;
      return [line, index + Math.min(fraction, 1)];
    });
  });
}
