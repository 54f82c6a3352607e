import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { build, defineConfig, type Plugin } from "vite";

const PUBLIC = "../.cache/public"; // tools/site.py lays this down, and packs.json
const DIST = "../dist";
const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

const define = {
  PACKS: read("../.cache/packs.json"),
  VERSION: JSON.stringify(/^__version__ = "(.*)"/m.exec(read("../py/untypeset/__init__.py"))?.[1]),
};

/** Builds the service worker last, as it lists all else that was built. */
const serviceWorker: Plugin = {
  name: "service-worker",
  async writeBundle(_, bundle) {
    const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
    const fixed = ["index.html", ...readdirSync(PUBLIC).filter((name) => name !== "packs")];
    const hash = createHash("sha256");
    for (const name of fixed) hash.update(readFileSync(`${DIST}/${name}`));
    const shell = { assets, fixed, version: hash.digest("hex").slice(0, 12) };
    await build({
      configFile: false,
      logLevel: "warn",
      publicDir: false,
      define: { ...define, SHELL: JSON.stringify(shell) },
      build: {
        outDir: DIST,
        emptyOutDir: false,
        lib: {
          entry: "src/offline/service-worker.ts",
          formats: ["iife"],
          name: "worker",
          fileName: () => "service-worker.js",
        },
      },
    });
  },
};

/** Every browser that runs Pyodide reads WOFF2, so KaTeX's other font formats stay behind. */
const woff2Only: Plugin = {
  name: "woff2-only",
  enforce: "pre",
  transform: (code, id) =>
    id.endsWith("katex.min.css") ? code.replace(/,url\([^)]+\) format\("[^"]+"\)/g, "") : null,
};

export default defineConfig({
  base: "./",
  logLevel: "warn",
  publicDir: PUBLIC,
  define,
  plugins: [woff2Only, serviceWorker],
  worker: { format: "es" },
  build: {
    outDir: DIST,
    emptyOutDir: true,
    assetsInlineLimit: 0, // the page's policy allows no data: fonts or scripts
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
