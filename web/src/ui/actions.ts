/** What the controls do, with the questions and messages that go with it. */

import { createRef } from "preact";
import { packFolder } from "../engine/packs";
import { Problem } from "../engine/types";
import { site } from "../site";
import { language, text } from "../text";
import type { Arrival } from "../work/files";
import type { Job, Settings } from "../work/job";
import { add, jobs, remove, selected, settings } from "../work/queue";
import { mayDiscard } from "./dialogs";
import { attempt, say } from "./feedback";

export const fileInput = createRef<HTMLInputElement>();

export function choose(kind: "files" | "folder"): void {
  fileInput.current!.webkitdirectory = kind === "folder";
  fileInput.current!.click();
}

export function take(arriving: Arrival[] | Promise<Arrival[]>): void {
  const accept = (arrivals: Arrival[]) =>
    arrivals.length ? add(arrivals) : say(text.value.noPdfs);
  if (Array.isArray(arriving)) accept(arriving);
  else attempt(arriving.then(accept));
}

export async function sample(): Promise<Arrival[]> {
  const name = `sample-${language.value}.pdf`;
  const response = await fetch(packFolder("samples", site) + name).catch(() => undefined);
  if (!response?.ok) throw new Problem("download");
  return [{ file: new File([await response.blob()], name), path: name }];
}

export async function close(leaving: Job[]): Promise<void> {
  if (await mayDiscard(leaving)) remove(leaving);
}

export async function reconvert(job: Job, changes: Partial<Settings> = {}): Promise<void> {
  if (await mayDiscard([job])) await job.run(changes);
}

/** Turning it on reads the scans in every file, except edited ones that are not shown. */
export function setOcr(on: boolean): void {
  const ocr = on ? "needed" : "off";
  settings.value = { ...settings.value, ocr };
  for (const job of on ? jobs.value : []) {
    if (job.unread.value.length && (job === selected.value || !job.edited.value))
      void reconvert(job, { ocr });
  }
}
