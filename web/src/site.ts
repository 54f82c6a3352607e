/** Facts about this copy of the site, and the one way in which it starts a worker. */

declare const VERSION: string;

export const version = VERSION;
export const site = new URL(".", location.href).href;

/**
 * A worker that the page's Content-Security-Policy binds: one loaded by its own URL would escape.
 * The import is dynamic because, in Firefox, a static one bypasses the service worker.
 */
export function startWorker(script: string): Promise<Worker> {
  const address = JSON.stringify(new URL(script, site).href);
  const loader = `import(${address}).then(() => postMessage(true), () => postMessage(false))`;
  const url = URL.createObjectURL(new Blob([loader], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  return new Promise<Worker>((resolve, reject) => {
    const fail = () => {
      worker.terminate();
      reject(new Error(`Cannot start ${script}`));
    };
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if (typeof data !== "boolean") return;
      worker.onerror = worker.onmessage = null;
      if (data) resolve(worker);
      else fail();
    };
  }).finally(() => URL.revokeObjectURL(url));
}
