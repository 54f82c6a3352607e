/**
 * Serves the site from storage. Every key names its content, so a new version installs beside the
 * old one, fetches only what changed, and removes the rest when it takes over.
 */

import {
  BACKGROUND,
  fetchWhole,
  openStore,
  OPTIONAL,
  packFiles,
  snapshotKey,
  STARTUP,
} from "../engine/packs";

declare const SHELL: { assets: string[]; fixed: string[]; version: string };
declare const self: ServiceWorkerGlobalScope;

const AT_ONCE = 4; // downloads: this leaves connections free for the page

const site = self.registration.scope;
const { assets, fixed, version } = SHELL;
const urls = (files: { url: string }[]) => files.map(({ url }) => url);
const required = [
  ...[...fixed, ...assets].map((name) => site + name),
  ...[...STARTUP, ...BACKGROUND].flatMap((pack) => urls(packFiles(pack, site))),
];
const known = new Set([...required, ...OPTIONAL.flatMap((pack) => urls(packFiles(pack, site)))]);

const isFixed = (url: string) => fixed.includes(url.slice(site.length));
const keyOf = (url: string) => (isFixed(url) ? `${url}?${version}` : url);

async function install(): Promise<void> {
  const store = (await openStore(site))!;
  const queue = [...required];
  const keepEach = async () => {
    for (let url; (url = queue.shift());) {
      if (await store.match(keyOf(url))) continue;
      const cache = isFixed(url) ? "reload" : "default";
      await store.put(keyOf(url), await fetchWhole(url, { cache }));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, keepEach));
}

async function activate(): Promise<void> {
  const store = (await openStore(site))!;
  const keys = new Set([...known, snapshotKey(site)].map(keyOf));
  // A version that is installing meanwhile has files here that this one doesn't know.
  if (!self.registration.installing) {
    for (const request of await store.keys()) {
      if (!keys.has(request.url)) await store.delete(request);
    }
  }
  await self.clients.claim();
}

async function answer(url: string, request: Request): Promise<Response> {
  const store = await openStore(site);
  return (await store?.match(keyOf(url))) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", () => void self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  const url = address === site ? `${site}index.html` : address;
  if (known.has(url)) event.respondWith(answer(url, event.request));
});
