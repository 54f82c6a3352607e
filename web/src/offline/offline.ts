/** The page's side of working offline, and of moving to a new version between pieces of work. */

import { effect, signal, type ReadonlySignal } from "@preact/signals";
import { download, downloadSize, OPTIONAL } from "../engine/packs";
import { replaceUncontrolled } from "../engine/pool";
import { site } from "../site";

const WORK_LOCK = `untypeset work ${site}`; // shared by every tab that has a file open

export const offline = signal<"unavailable" | "saving" | "ready">(
  navigator.serviceWorker?.controller ? "ready" : "saving",
);
export const update = signal<ServiceWorker | undefined>(undefined);
/** Bytes of the optional parts that are not kept yet, and how far fetching them has come. */
export const optional = signal<{ size: number; fraction?: number }>({ size: 0 });

export async function keepForOffline(hasWork: ReadonlySignal<boolean>): Promise<void> {
  const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
  const registration = await workers?.register(`${site}service-worker.js`).catch(() => undefined);
  if (!workers || !registration) {
    offline.value = workers?.controller ? "ready" : "unavailable";
    return;
  }
  let isFirstVisit = !registration.active;
  if (!isFirstVisit) offline.value = "ready";
  workers.addEventListener("controllerchange", () => {
    if (isFirstVisit) void replaceUncontrolled().then(() => (offline.value = "ready"));
    else if (!hasWork.value) location.reload();
    isFirstVisit = false;
  });

  const watch = (worker: ServiceWorker | null) =>
    worker?.addEventListener("statechange", () => {
      if (worker.state === "installed" && !isFirstVisit) update.value = worker;
      if (worker.state === "redundant" && isFirstVisit) offline.value = "unavailable";
    });
  watch(registration.installing);
  registration.addEventListener("updatefound", () => watch(registration.installing));
  if (registration.waiting && !isFirstVisit) update.value = registration.waiting;
}

/** Reloads every tab with the new version, unless one of them has a file open. */
export function applyUpdate(): Promise<boolean> {
  return navigator.locks.request(WORK_LOCK, { ifAvailable: true }, (lock) => {
    if (lock) update.value?.postMessage("take over");
    return !!lock;
  });
}

export async function countOptional(): Promise<void> {
  optional.value = { size: await downloadSize(OPTIONAL, site) };
}

export async function fetchOptional(): Promise<void> {
  const show = (fraction: number) => (optional.value = { ...optional.value, fraction });
  show(0);
  await download(OPTIONAL, site, show).finally(countOptional);
}

/** Tells other tabs not to update. */
export function holdLockWhile(condition: ReadonlySignal<boolean>): void {
  effect(() => {
    if (!condition.value) return;
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    void navigator.locks?.request(WORK_LOCK, { mode: "shared" }, () => released);
    return release;
  });
}
