/**
 * One conversion. A lead worker reads pages and builds the document; helpers read pages too, and
 * send it their layouts. Each page reads the same anywhere, so the result never depends on which.
 */

import { site } from "../site";
import type { Converter } from "./converter";
import { download, FOR_OCR } from "./packs";
import * as pool from "./pool";
import type { Result, Source, Style } from "./types";

const LONG_FROM = 150; // pages left: about the time that a new worker takes to start
const LARGEST_BATCH = 8; // pages: progress still moves several times a second
const REPORT_EVERY = 250; // milliseconds: each redrawing takes a core from the pages
const COPIES_BYTES = 400e6; // each helper holds its own copy of the file
const EARLY_AFTER = 700; // milliseconds: a shorter wait needs no early look
const EARLY_IF_LEFT = 2000; // milliseconds: drawing it takes a core that the pages could use
const EARLY_PAGES = 6;

export interface Progress {
  step: "waiting" | "reading" | "downloading" | "recognising" | "building";
  done: number;
  total: number;
  secondsLeft?: number;
}

export interface Request {
  source: Source;
  style: Style;
  /** "stopped" reads no more pages, and uses all that have been read. */
  ocr: "off" | "needed" | "all" | "stopped";
  /** Layouts of the pages that OCR has read. They are added as they come, and outlive a cancel. */
  recognised: Map<number, Uint8Array>;
  signal: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onFirstPages?: (result: Result) => void;
  /** Told which pages still need OCR, even if the conversion then fails for want of them. */
  onUnread?: (pages: number[]) => void;
}

/** The result, and the worker that now holds the document. */
export async function convert(request: Request): Promise<{ result: Result; home: Converter }> {
  const { source, signal, recognised } = request;
  const lead = await pool.acquire(signal);
  return using(lead, request, async () => {
    const pages = await readPages(lead, request);
    const scans = await lead.call("pagesForOcr", source.id);
    const unread = (all: number[]) => all.filter((page) => !recognised.has(page));
    const wanted = unread({ off: [], needed: scans, all: pages, stopped: [] }[request.ocr]);
    request.onUnread?.(unread(scans));
    if (wanted.length) await recognisePages(lead, wanted, request);
    request.onUnread?.(unread(scans));
    for (const page of request.ocr === "all" || request.ocr === "stopped" ? pages : scans) {
      const layout = recognised.get(page);
      if (layout) await lead.call("accept", source.id, layout);
    }
    request.onProgress?.({ step: "building", done: pages.length, total: pages.length });
    return { result: await lead.call("build", source.id, request.style), home: lead };
  });
}

/** Cancelling ends the worker, as nothing else can interrupt Python. */
async function using<T>(converter: Converter, request: Request, work: () => Promise<T>) {
  const end = () => converter.end();
  request.signal.addEventListener("abort", end);
  try {
    request.signal.throwIfAborted();
    return await work();
  } finally {
    request.signal.removeEventListener("abort", end);
    converter.call("close", request.source.id).catch(() => {});
    pool.release(converter);
  }
}

async function readPages(lead: Converter, request: Request): Promise<number[]> {
  const { id } = request.source;
  const started = performance.now();
  let onFirstPages = request.onFirstPages;
  return spread(lead, lead.call("open", request.source), request, {
    step: "reading",
    batchSize: (left) => Math.min(LARGEST_BATCH, Math.ceil(left / 6)),
    borrow: (left) => pool.borrow(left >= LONG_FROM),
    async run(converter, batch, left, total) {
      if (converter !== lead) {
        // Not awaited, so that the helper never waits on the lead. Calls keep their order.
        lead.call("accept", id, await converter.call("readFor", id, batch)).catch(() => lead.end());
        return;
      }
      await lead.call("read", id, batch);
      const elapsed = performance.now() - started;
      const toCome = (elapsed * left) / (total - left);
      if (onFirstPages && elapsed > EARLY_AFTER && toCome > EARLY_IF_LEFT) {
        const early = await lead.call("buildFirst", id, EARLY_PAGES, request.style);
        if (early) onFirstPages(early);
        onFirstPages = undefined;
      }
    },
  });
}

async function recognisePages(lead: Converter, pages: number[], request: Request): Promise<void> {
  const onDownload = (done: number) =>
    request.onProgress?.({ step: "downloading", done, total: 1 });
  await download(FOR_OCR, site, onDownload, request.signal);
  await spread(lead, Promise.resolve(pages), request, {
    step: "recognising",
    batchSize: () => 1,
    borrow: (left) => pool.borrow(left > 0),
    async run(converter, [page]) {
      request.recognised.set(page!, await converter.call("recognise", request.source.id, page!));
    },
  });
}

interface Task {
  step: Progress["step"];
  batchSize(left: number): number;
  borrow(left: number): Converter | undefined;
  run(converter: Converter, batch: number[], left: number, total: number): Promise<void>;
}

/** Deals out pages in order. The lead takes over those of a helper that fails. */
async function spread(lead: Converter, listing: Promise<number[]>, request: Request, task: Task) {
  const queue: number[] = [];
  const listed = listing.then((pages) => (queue.push(...pages), pages));
  const helping = new Set<Promise<void>>();
  const started = performance.now();
  let helpersLeft = Math.floor(COPIES_BYTES / request.source.pdf.size);
  let total = 0;
  let done = 0;
  let reported = -Infinity;

  const report = () => {
    if (task.step === "reading" && performance.now() - reported < REPORT_EVERY) return;
    reported = performance.now();
    const pace = (reported - started) / 1000 / done;
    const secondsLeft = done ? pace * (total - done) : undefined;
    request.onProgress?.({ step: task.step, done, total, secondsLeft });
  };
  const runBatch = async (converter: Converter) => {
    const batch = queue.splice(0, task.batchSize(queue.length));
    try {
      await task.run(converter, batch, queue.length, total);
    } catch (error) {
      queue.unshift(...batch);
      throw error;
    }
    done += batch.length;
    report();
  };
  const help = async (helper: Converter) => {
    await helper.call("open", request.source);
    await listed;
    while (queue.length) {
      const running = runBatch(helper);
      const settled = running.catch(() => {}).finally(() => helping.delete(settled));
      helping.add(settled);
      await running;
    }
  };
  const enlist = () => {
    const helper = helpersLeft > 0 && task.borrow(queue.length);
    if (!helper) return false;
    helpersLeft--;
    using(helper, request, () => help(helper)).catch(() => (helpersLeft = 0));
    return true;
  };

  enlist(); // one that is ready opens the file while the lead does
  const pages = await listed;
  total = pages.length;
  report();
  try {
    while (queue.length || helping.size) {
      if (!queue.length) {
        await Promise.race(helping);
        continue;
      }
      const running = runBatch(lead);
      while (queue.length && enlist());
      await running;
    }
  } finally {
    queue.length = 0;
  }
  return pages;
}
