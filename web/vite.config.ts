import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  publicDir: "../.cache/public",
  build: { outDir: "../dist", emptyOutDir: true },
});
