/** Opens a file in pdf.js, which is given our own addresses for everything that it fetches. */

// The legacy build, as the other needs features newer than those that Pyodide does.
import { getDocument, PDFWorker } from "pdfjs-dist/legacy/build/pdf.mjs";
import script from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import { packFolder } from "../engine/packs";
import { site, startWorker } from "../site";

let worker: Promise<PDFWorker> | undefined;

export async function openPdf(pdf: Blob, password: string) {
  worker ??= startWorker(script).then((port) => PDFWorker.create({ port }));
  worker.catch(() => (worker = undefined));
  const folder = packFolder("viewer", site);
  return getDocument({
    worker: await worker,
    data: await pdf.arrayBuffer(),
    password,
    cMapUrl: `${folder}cmaps/`,
    iccUrl: `${folder}iccs/`,
    standardFontDataUrl: `${folder}standard_fonts/`,
    wasmUrl: `${folder}wasm/`,
    useWorkerFetch: false, // the page has the service worker, even where its workers don't
    isEvalSupported: false,
    verbosity: 0,
  }).promise;
}
