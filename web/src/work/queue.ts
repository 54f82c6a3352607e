/** The files of this visit, and the settings that new ones get. Nothing here is ever stored. */

import { batch, computed, signal } from "@preact/signals";
import { startup } from "../engine/pool";
import { folded, outputPath, type Arrival } from "./files";
import { Job, type Settings } from "./job";

export const jobs = signal<Job[]>([]);
export const selected = signal<Job | undefined>(undefined);
export const settings = signal<Settings>({
  pages: "",
  style: { tables: "auto", page_markers: false, toc: false },
  ocr: "off",
});

export const hasWork = computed(() => jobs.value.length > 0);
export const converting = computed(() =>
  jobs.value.filter((job) => job.state.value === "converting"),
);

/** For `body[data-state]`. */
export const pageState = computed(() => {
  if (converting.value.length) return "converting";
  const state = selected.value?.state.value;
  if (state === "done" || state === "error") return state;
  const { step } = startup.value;
  return step === "ready" ? "ready" : step === "failed" ? "error" : "loading";
});

export function add(arrivals: Arrival[]): void {
  const taken = new Set(jobs.value.map((job) => folded(job.path)));
  const added = arrivals.map(
    ({ file, path }) => new Job(file, outputPath(path, taken), settings.value),
  );
  batch(() => {
    jobs.value = [...jobs.value, ...added];
    selected.value = added[0] ?? selected.value;
    // A page range is meant for one document: left on, it would quietly cut the next.
    settings.value = { ...settings.value, pages: "" };
  });
  for (const job of added) void job.run();
}

export function remove(leaving: Job[]): void {
  for (const job of leaving) job.close();
  batch(() => {
    jobs.value = jobs.value.filter((job) => !leaving.includes(job));
    if (selected.value && leaving.includes(selected.value)) selected.value = jobs.value[0];
  });
}
