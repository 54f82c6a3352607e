/** The groups of files that tools/packs.py builds: where they are, and keeping them for offline. */

import { Problem } from "./types";

/** Needed before the first conversion. */
export const STARTUP = ["runtime", "converter"] as const;
/** Fetched a file at a time as needed, and all kept by the service worker in the background. */
export const BACKGROUND = ["cmaps", "viewer", "samples"] as const;
/** Fetched at first use. */
export const OPTIONAL = ["bookmarks", "renderer", "font", "numpy", "ocr"] as const;
export const FOR_OCR = ["renderer", "font", "numpy", "ocr"] as const;

export type Pack = (typeof STARTUP | typeof BACKGROUND | typeof OPTIONAL)[number];

declare const PACKS: Record<
  Pack,
  { folder: string; files: Record<string, number>; download: number }
>;
const packs = PACKS;

export const packFolder = (pack: Pack, site: string) => site + packs[pack].folder;

export function packFiles(pack: Pack, site: string) {
  const folder = packFolder(pack, site);
  return Object.entries(packs[pack].files).map(([name, size]) => ({
    name,
    size,
    url: folder + name,
  }));
}

/** Where a worker keeps Python's memory as it is after start-up. No host has this file. */
export const snapshotKey = (site: string) =>
  `${packFolder("converter", site)}snapshot/${packs.runtime.folder}`;

/** Named for the site's path, as other apps may share its origin. */
export async function openStore(site: string): Promise<Cache | undefined> {
  try {
    return await caches.open(`untypeset ${site}`);
  } catch {
    return undefined; // plain HTTP, or storage is turned off: the app still works online
  }
}

async function missingFiles(pack: Pack, site: string) {
  const store = await openStore(site);
  const files = packFiles(pack, site);
  const kept = await Promise.all(files.map(async ({ url }) => store?.match(url)));
  return files.filter((_, index) => !kept[index]);
}

/** How many bytes are still to fetch, from a host that compresses. */
export async function downloadSize(wanted: readonly Pack[], site: string): Promise<number> {
  let size = 0;
  for (const pack of wanted) {
    if ((await missingFiles(pack, site)).length) size += packs[pack].download;
  }
  return size;
}

export async function download(
  wanted: readonly Pack[],
  site: string,
  onProgress?: (fraction: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const files = (await Promise.all(wanted.map((pack) => missingFiles(pack, site)))).flat();
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  let hasFailed = false; // the other files carry on, to be kept for the next try
  const count = (bytes: number) => hasFailed || onProgress?.(Math.min((done += bytes) / total, 1));
  const store = await openStore(site);
  await Promise.all(
    files.map(async ({ url }) => {
      const response = await fetchWhole(url, { signal }, count).catch(() => {
        hasFailed = true;
        signal?.throwIfAborted();
        throw new Problem("download");
      });
      await store?.put(url, response).catch(() => {}); // when storage is full, it is fetched again
    }),
  );
}

/** A complete response that is fit to keep. */
export async function fetchWhole(
  url: string,
  options: RequestInit,
  onBytes?: (count: number) => void,
): Promise<Response> {
  const response = await fetch(url, options);
  const headers = new Headers(response.headers);
  // Some hosts answer for a missing file with their front page.
  const isFrontPage = headers.get("Content-Type")?.includes("html") && !url.endsWith(".html");
  if (!response.ok || !response.body || isFrontPage) throw new Error(`Cannot fetch ${url}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      onBytes?.(chunk.length);
      output.enqueue(chunk);
    },
  });
  const body = await new Response(response.body.pipeThrough(counter)).blob();
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  if (url.endsWith(".wasm")) headers.set("Content-Type", "application/wasm");
  return new Response(body, { headers });
}
