import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { text } from "../text";
import type { Job } from "../work/job";
import { report } from "../work/report";
import { Button } from "./controls";
import { copy } from "./feedback";

const shown = signal<ComponentChildren>(null);
const dismiss = () => document.querySelector("dialog")?.close();

export const Dialogs = () => <>{shown.value}</>;

function Dialog(props: { title: string; onClose?: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const onClose = () => {
    shown.value = null;
    props.onClose?.();
  };
  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onClose={onClose}>
      <h2 id="dialog-title">{props.title}</h2>
      {props.children}
    </dialog>
  );
}

/** Asks only if there are edits to lose. */
export async function mayDiscard(jobs: Job[]): Promise<boolean> {
  if (!jobs.some((job) => job.edited.value)) return true;
  const t = text.value;
  let agreed = false;
  const agree = () => {
    agreed = true;
    dismiss();
  };
  return new Promise((resolve) => {
    shown.value = (
      <Dialog title={t.discardTitle} onClose={() => resolve(agreed)}>
        <p>{t.discardText}</p>
        <div class="buttons">
          <Button label={t.keepEditing} onClick={dismiss} />
          <Button label={t.discard} look="primary" onClick={agree} />
        </div>
      </Dialog>
    );
  });
}

export function showReport(job: Job): void {
  const t = text.value;
  const copyReport = () => {
    copy(document.querySelector<HTMLTextAreaElement>("dialog textarea")!.value, t.reportCopied);
    dismiss();
  };
  shown.value = (
    <Dialog title={t.report}>
      <p>{t.reportText}</p>
      <textarea aria-label={t.report} rows={13} spellcheck={false} defaultValue={report(job)} />
      <div class="buttons">
        <Button label={t.close} onClick={dismiss} />
        <Button label={t.copyReport} look="primary" onClick={copyReport} />
      </div>
    </Dialog>
  );
}
