/** Pyodide inside a worker: starting it, and putting packs in its file system. */

import { cbc, ecb } from "@noble/ciphers/aes.js";
import { unzipSync } from "fflate";
import type { loadPyodide, PyodideAPI, PyodideConfig } from "pyodide";
import type { PyBuffer } from "pyodide/ffi";
import { info } from "pyodide/pyodide-lock.json";
import { openStore, packFiles, packFolder, snapshotKey, type Pack } from "./packs";
import { Problem } from "./types";

const PACKAGES = "/packages";
const FONTS = "/usr/share/fonts"; // where PDFium looks

export class Python {
  /** Set when a file that Python asked for didn't arrive, as Python may carry on without it. */
  missedFile = false;
  private installed = new Map<Pack, Promise<void>>();

  private constructor(
    readonly pyodide: PyodideAPI,
    readonly site: string,
  ) {}

  /**
   * The first start keeps a snapshot of memory, before any document is in it. Later ones restore
   * that, and so skip starting Python and importing the package: two thirds of the time.
   */
  static async start(site: string, controlled: boolean): Promise<Python> {
    const store = await openStore(site);
    if (!controlled) readKeptFilesFirst(store);
    const converter = fetchPack("converter", site); // while the runtime starts
    const folder = packFolder("runtime", site);
    const kept = await store?.match(snapshotKey(site));
    const restored =
      kept && (await startPyodide(folder, { _loadSnapshot: kept.arrayBuffer() }).catch(() => {}));
    const pyodide = restored || (await startPyodide(folder, { _makeSnapshot: true }));

    const python = new Python(pyodide, site);
    python.write(await converter);
    python.linkCMaps();
    if (!restored) {
      pyodide.runPython("import untypeset.browser; untypeset.browser.prepare()");
      const snapshot = new Blob([pyodide.makeMemorySnapshot() as Uint8Array<ArrayBuffer>]);
      await store?.put(snapshotKey(site), new Response(snapshot)).catch(() => {}); // if there is room
    }
    pyodide.registerJsModule("host", { aes }); // a snapshot can't hold JavaScript objects
    return python;
  }

  async install(...packs: Pack[]): Promise<void> {
    for (const pack of packs) {
      const installing = this.installed.get(pack) ?? this.add(pack);
      this.installed.set(pack, installing);
      await installing.catch((error: unknown) => {
        this.installed.delete(pack);
        throw error;
      });
    }
  }

  private async add(pack: Pack): Promise<void> {
    this.write(await fetchPack(pack, this.site));
    if (pack === "font")
      (this.pyodide.pyimport("untypeset.browser.pictures.rescan_fonts") as () => void)();
  }

  private write(files: [string, Uint8Array][]): void {
    for (const [path, bytes] of files) {
      this.pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.pyodide.FS.writeFile(path, bytes, { canOwn: true });
    }
    this.pyodide.runPython("import importlib; importlib.invalidate_caches()");
  }

  /** Each of pdfminer's CMaps is an empty file, which fetches its content when first opened. */
  private linkCMaps(): void {
    const { FS } = this.pyodide;
    const folder = `${PACKAGES}/pdfminer/cmap`;
    FS.mkdirTree(folder);
    for (const { name, url, size } of packFiles("cmaps", this.site)) {
      const path = `${folder}/${name.replace(/\.bin$/, "")}`;
      FS.writeFile(path, "");
      const node = FS.lookupPath(path, {}).node as unknown as { stream_ops: object };
      const ordinary = node.stream_ops;
      const open = () => {
        const bytes = fetchNow(url);
        if (bytes?.length !== size) {
          this.missedFile = true;
          throw new FS.ErrnoError(this.pyodide.ERRNO_CODES.EIO!);
        }
        node.stream_ops = ordinary;
        FS.writeFile(path, bytes);
      };
      node.stream_ops = { ...ordinary, open };
    }
  }
}

async function startPyodide(folder: string, snapshot: PyodideConfig): Promise<PyodideAPI> {
  const module = (await import(/* @vite-ignore */ `${folder}pyodide.mjs`)) as {
    loadPyodide: typeof loadPyodide;
  };
  return new Promise((resolve, reject) => {
    // Pyodide only logs a failure to compile, and then waits for ever.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...args) => {
      WebAssembly.instantiateStreaming = instantiate;
      const instance = instantiate(...args);
      instance.catch(reject);
      return instance;
    };
    const options = {
      indexURL: folder,
      stdLibURL: `${folder}stdlib.zip`,
      packageBaseUrl: folder,
      lockFileContents: JSON.stringify({ info, packages: {} }),
      env: { PYTHONPATH: PACKAGES },
      ...snapshot,
    };
    module.loadPyodide(options).then(resolve, reject);
  });
}

/** Until a service worker does it, so that what the page has downloaded isn't fetched twice. */
function readKeptFilesFirst(store?: Cache): void {
  const fromNetwork = fetch;
  self.fetch = async (url, options) => (await store?.match(url)) ?? fromNetwork(url, options);
}

/** A pack's files by their paths: archives hold packages, and anything else is a font. */
async function fetchPack(pack: Pack, site: string): Promise<[string, Uint8Array][]> {
  const files = packFiles(pack, site).map(async ({ name, url }) => {
    const response = await fetch(url).catch(() => undefined);
    if (!response?.ok) throw new Problem("download");
    const bytes = new Uint8Array(await response.arrayBuffer());
    const [folder, entries] = name.endsWith(".zip")
      ? [PACKAGES, unzipSync(bytes)]
      : [FONTS, { [name]: bytes }];
    return Object.entries(entries).map(([path, content]): [string, Uint8Array] => [
      `${folder}/${path}`,
      content,
    ]);
  });
  return (await Promise.all(files)).flat();
}

function fetchNow(url: string): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response as ArrayBuffer) : undefined;
}

/** For web/py/cryptography.py. Without an initialisation vector, the mode is ECB. */
function aes(
  direction: "encrypt" | "decrypt",
  key: PyBuffer,
  iv: PyBuffer | undefined,
  data: PyBuffer,
) {
  const bytes = (buffer: PyBuffer) => buffer.toJs() as Uint8Array;
  const options = { disablePadding: true };
  const cipher = iv ? cbc(bytes(key), bytes(iv), options) : ecb(bytes(key), options);
  return cipher[direction](bytes(data));
}
