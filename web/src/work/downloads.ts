/** Everything that the user can take away. */

import { download } from "../engine/packs";
import * as pool from "../engine/pool";
import type { Cell } from "../engine/types";
import { site } from "../site";
import type { Job } from "./job";

type Files = [path: string, content: Blob | string][];

const lineTools = () => import("./lines");

export function saveMarkdown(job: Job): void {
  save(`${job.stem}.md`, job.text.value, "text/markdown");
}

export async function saveJson(job: Job): Promise<void> {
  save(`${job.stem}.json`, await job.output.value!.json(), "application/json");
}

export async function saveWithPictures(job: Job): Promise<void> {
  const files = await filesOf(job);
  if (!job.output.value!.lacksPictures) await saveZip(job.stem, files);
}

export async function saveAll(jobs: Job[]): Promise<void> {
  const files: Files = [];
  for (const job of jobs) {
    const folder = job.path.slice(0, -job.stem.length);
    for (const [path, content] of await filesOf(job)) files.push([folder + path, content]);
  }
  await saveZip("untypeset", files);
}

export async function saveChapters(job: Job): Promise<void> {
  const output = job.output.value!;
  const { text, pictures } = await illustrated(job);
  let chapters = await output.chapters();
  if (job.text.value !== output.result.markdown) {
    // The converter's chapters don't have the edits, so the edited text is cut at the same places.
    const follow = (await lineTools()).followLines(output.result.markdown, job.text.value);
    const starts = chapters.map(({ line }, index) => (index ? follow(line) : 0));
    const lines = text.split("\n");
    chapters = chapters.map((chapter, index) => ({
      ...chapter,
      text: lines.slice(starts[index], starts[index + 1]).join("\n"),
    }));
  }
  const files: Files = chapters.map(({ name, text }) => [name, text]);
  await saveZip(`${job.stem}-chapters`, [...files, ...pictures]);
}

export async function saveOutline(job: Job, format: "markdown" | "json"): Promise<void> {
  const text = await (await pool.any()).call("writeOutline", job.outline.value, format);
  if (format === "json") save(`${job.stem}-toc.json`, text, "application/json");
  else save(`${job.stem}-toc.md`, text, "text/markdown");
}

export async function saveBookmarked(job: Job): Promise<void> {
  await download(["bookmarks"], site);
  const { source } = job.output.value!.request;
  const pdf = await (await pool.any()).call("addBookmarks", source, job.outline.value);
  save(`${job.stem}-bookmarks.pdf`, pdf, "application/pdf");
}

export async function copyTable(cells: Cell[]): Promise<void> {
  // Handed over as a promise, since Safari allows the write only during the click.
  const text = pool.any().then((converter) => converter.call("writeTable", cells));
  const blob = text.then((tsv) => new Blob([tsv], { type: "text/plain" }));
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

async function illustrated(job: Job) {
  const output = job.output.value!;
  const pictures = await output.draw();
  const text = (await lineTools()).withPictures(output.result.markdown, job.text.value, pictures);
  return { text, pictures: [...pictures.files] };
}

async function filesOf(job: Job): Promise<Files> {
  const { text, pictures } = await illustrated(job);
  return [[`${job.stem}.md`, text], ...pictures];
}

async function saveZip(stem: string, files: Files): Promise<void> {
  const { Zip, ZipDeflate, ZipPassThrough } = await import("fflate");
  const parts: BlobPart[] = [];
  const zip = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part);
  });
  for (const [path, content] of files) {
    const entry = typeof content === "string" ? new ZipDeflate(path) : new ZipPassThrough(path);
    zip.add(entry);
    // The wait between files keeps the page alive.
    entry.push(new Uint8Array(await new Blob([content]).arrayBuffer()), true);
  }
  zip.end();
  save(`${stem}.zip`, new Blob(parts), "application/zip");
}

function save(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
