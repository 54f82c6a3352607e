/** The three panes. They are plain elements, which ../viewer fills and keeps in step. */

import { useSignal } from "@preact/signals";
import { ZoomIn, ZoomOut } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Problem } from "../engine/types";
import { text } from "../text";
import { copyTable } from "../work/downloads";
import type { Job } from "../work/job";
import { NO_PICTURES } from "../work/output";
import { Button } from "./controls";
import { attempt, clipboardRefused, say } from "./feedback";
import { finishJump, view, viewer } from "./view";

const TYPING_PAUSE = 120; // milliseconds before the preview follows an edit
const PICTURES_AFTER = 400; // milliseconds, in which the first page and the text get the cores
const ZOOMS = [1, 1.5, 2, 3];

export function Panes({ job }: { job: Job }) {
  const t = text.value;
  const pdf = useRef<HTMLDivElement>(null);
  const preview = useRef<HTMLDivElement>(null);
  const editor = useRef<HTMLDivElement>(null);
  const area = useRef<HTMLTextAreaElement>(null);
  const onEdit = (edited: string) => (job.text.value = edited);
  const zoom = useSignal(0);
  const output = job.output.value;
  const result = output?.result ?? job.firstPages.value;
  const markdown = output ? job.text.value : (result?.markdown ?? "");
  const pictures = output?.pictures.value ?? NO_PICTURES;
  const current = viewer.value?.result === result ? viewer.value : undefined;

  // Not on every render, which would cost a copy of the whole text for each key pressed.
  useLayoutEffect(() => {
    area.current!.value = job.text.peek();
  }, [job, output]);

  // Not a plain effect: the last file's editor must be gone before it can touch the text area.
  useLayoutEffect(() => {
    if (!result) return;
    const leaving = new AbortController();
    const open = async () => {
      const { Viewer, loadEditor } = await import("../viewer").catch(notDownloaded);
      const openEditor = await loadEditor(result.markdown.length).catch(notDownloaded);
      if (leaving.signal.aborted) return;
      const panes = { pdf: pdf.current!, preview: preview.current!, editor: editor.current! };
      const opened = openEditor(panes.editor, area.current!, onEdit);
      viewer.value = new Viewer(panes, opened, result, job, {
        copyTable: (cells) =>
          attempt(copyTable(cells).catch(clipboardRefused), text.value.tableCopied),
        failToShow: () => say(text.value.cannotShow, 10),
        onPick: (page) => (job.pickedPage = page),
      });
      await new Promise((wake) => setTimeout(wake, PICTURES_AFTER));
      if (!leaving.signal.aborted) void output?.draw(leaving.signal);
    };
    const timer = setTimeout(() => attempt(open()));
    return () => {
      clearTimeout(timer);
      leaving.abort();
      viewer.value?.close();
      viewer.value = undefined;
    };
  }, [result]);

  useEffect(() => {
    const pause = editor.current!.contains(document.activeElement) ? TYPING_PAUSE : 0;
    const timer = setTimeout(() => {
      current?.show(markdown, pictures, t.copyTable);
      finishJump();
    }, pause);
    return () => clearTimeout(timer);
  }, [current, markdown, pictures, t]);

  useLayoutEffect(() => current?.realign(), [view.value, zoom.value]);

  return (
    <div class="panes" hidden={!result}>
      <div class="pdf">
        <div class="scroller" ref={pdf} role="region" aria-label={t.pdfPane} tabIndex={0}>
          <div class="sheets" style={{ width: `${ZOOMS[zoom.value]! * 100}%` }} />
        </div>
        <div class="zoom">
          <Button
            icon={ZoomOut}
            label={t.zoomOut}
            look="quiet icon"
            disabled={!zoom.value}
            onClick={() => zoom.value--}
          />
          <Button
            icon={ZoomIn}
            label={t.zoomIn}
            look="quiet icon"
            disabled={zoom.value === ZOOMS.length - 1}
            onClick={() => zoom.value++}
          />
        </div>
      </div>
      <div class="editor scroller" ref={editor} inert={job.state.value === "converting"}>
        <textarea
          id="markdown"
          ref={area}
          aria-label={t.editorPane}
          // A spelling checker may send the text to a server, and autocomplete saves it to disk.
          spellcheck={false}
          autocomplete="off"
          onInput={({ currentTarget }) => onEdit(currentTarget.value)}
        />
      </div>
      <div
        class="preview scroller"
        ref={preview}
        role="region"
        aria-label={t.previewPane}
        tabIndex={0}
      >
        <div class="prose" translate={false} />
      </div>
    </div>
  );
}

function notDownloaded(): never {
  throw new Problem("download");
}
