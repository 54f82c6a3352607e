/** Positions in the Markdown's editor, by line. */

import { lastWhere } from "./positions";
import { readingPoint, scrollToPoint } from "./scrolling";

const CHARACTER_WIDTH = 0.62; // ems, with a little for what is lost at the ends of rows
const WIDE = /[\u2e80-\uffef]/g;

export interface Editor {
  /** The line at the reading point, with a fraction. */
  line: number;
  readonly caretLine: number;
  putCaret(line: number): void;
  close(): void;
}

/** The text area. Its text is fixed-pitch, so wrapping can be reckoned. */
export class PlainEditor implements Editor {
  private measured = { text: "", width: 0, rows: [0] };

  constructor(private area: HTMLTextAreaElement) {}

  get caretLine(): number {
    return this.area.value.slice(0, this.area.selectionStart).split("\n").length - 1;
  }

  get line(): number {
    const rows = this.rowsBefore();
    const row = (readingPoint(this.area) / this.area.scrollHeight) * rows.at(-1)!;
    const line = Math.min(
      lastWhere(rows, (before) => before <= row),
      rows.length - 2,
    );
    return line + (row - rows[line]!) / (rows[line + 1]! - rows[line]!);
  }

  set line(target: number) {
    const rows = this.rowsBefore();
    const line = Math.min(Math.floor(target), rows.length - 2);
    const row = rows[line]! + (target - line) * (rows[line + 1]! - rows[line]!);
    scrollToPoint(this.area, (row / rows.at(-1)!) * this.area.scrollHeight);
  }

  putCaret(line: number): void {
    const before = this.area.value.split("\n", line);
    const offset = before.reduce((sum, { length }) => sum + length + 1, 0);
    this.area.setSelectionRange(offset, offset);
    this.line = line;
  }

  close(): void {
    this.area.scrollTop = 0;
  }

  /** For each line, and for the end, how many rows come before it. */
  private rowsBefore(): number[] {
    const { value: text, clientWidth: width } = this.area;
    if (text !== this.measured.text || width !== this.measured.width) {
      const { fontSize, paddingLeft } = getComputedStyle(this.area);
      const room = width - 2 * parseFloat(paddingLeft);
      const columns = Math.max(room / (parseFloat(fontSize) * CHARACTER_WIDTH), 1);
      const rows = [0];
      for (const line of text.split("\n")) {
        const length = line.length + (line.match(WIDE)?.length ?? 0) * CHARACTER_WIDTH;
        rows.push(rows.at(-1)! + (Math.ceil(length / columns) || 1));
      }
      this.measured = { text, width, rows };
    }
    return this.measured.rows;
  }
}
