/** For a text so long that a text area would freeze: CodeMirror lays out only what is in view. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { text } from "../text";
import type { Editor } from "./editor";
import { readingPoint } from "./scrolling";

const theme = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "inherit" },
  ".cm-content": { padding: "var(--margin)", caretColor: "currentColor" },
  ".cm-line": { padding: 0 },
  ".cm-panels": { background: "var(--desk)", color: "inherit", fontFamily: "var(--sans)" },
  ".cm-textfield, .cm-button": { background: "var(--sheet)", color: "inherit", fontSize: "100%" },
  ".cm-panel.cm-search [name=close]": { color: "inherit" },
  ".cm-searchMatch": { background: "var(--lit)" },
});

export class LongEditor implements Editor {
  private view: EditorView;
  private host = document.createElement("div");

  /** It takes the place of the text area, which is brought up to date when editing stops. */
  constructor(
    private pane: HTMLElement,
    private area: HTMLTextAreaElement,
    onEdit: (text: string) => void,
  ) {
    area.hidden = true;
    pane.append(this.host);
    let isAhead = false;
    const onUpdate = EditorView.updateListener.of(({ docChanged, state, view }) => {
      if (docChanged) onEdit(state.doc.toString());
      isAhead ||= docChanged;
      if (isAhead && !view.hasFocus) [area.value, isAhead] = [state.doc.toString(), false];
    });
    this.view = new EditorView({
      doc: area.value,
      // There its styles are adopted: the page's policy would refuse a style element.
      parent: this.host.attachShadow({ mode: "open" }),
      extensions: [
        [theme, EditorView.lineWrapping, history(), search({ top: true }), onUpdate],
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorView.contentAttributes.of({ "aria-label": text.value.editorPane }),
        EditorState.phrases.of(text.value.search),
      ],
    });
  }

  get caretLine(): number {
    const { doc, selection } = this.view.state;
    return doc.lineAt(selection.main.head).number - 1;
  }

  get line(): number {
    const { from } = this.view.lineBlockAtHeight(readingPoint(this.pane));
    return this.view.state.doc.lineAt(from).number - 1;
  }

  set line(target: number) {
    const yMargin = (this.pane.clientHeight * target) / this.view.state.doc.lines;
    const effects = EditorView.scrollIntoView(this.startOf(target), { y: "start", yMargin });
    this.view.dispatch({ effects });
  }

  putCaret(line: number): void {
    const anchor = this.startOf(line);
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
  }

  close(): void {
    this.view.destroy();
    this.host.remove();
    this.area.hidden = false;
  }

  private startOf(line: number): number {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.floor(line) + 1, doc.lines)).from;
  }
}
