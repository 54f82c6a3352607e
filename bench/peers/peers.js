// Each peer starts, and gives a function from a file's bytes to its text.
const peers = {
  async pdf2md() {
    return (await import("@opendocsg/pdf2md")).default;
  },
  async liteparse() {
    const { default: start, LiteParse } = await import("@llamaindex/liteparse-wasm");
    await start();
    const options = { ocrEnabled: false, outputFormat: "markdown", maxPages: 1e5, quiet: true };
    return async (bytes) => (await new LiteParse(options).parse(bytes)).text;
  },
  async extract_text() {
    const pyodide = await window.startPdfminer();
    await unpack(pyodide, "cmaps.zip");
    return pyodide.runPython("import io\nlambda data: extract_text(io.BytesIO(data.to_bytes()))");
  },
};

async function unpack(pyodide, archive) {
  pyodide.unpackArchive(await (await fetch(archive)).arrayBuffer(), "zip");
}

// Pyodide as shipped, with pdfminer.six imported. Its CMaps are left out, in its favour.
window.startPdfminer = async () => {
  const address = new URL("pyodide/pyodide.mjs", location.href).href;
  const { loadPyodide } = await import(/* @vite-ignore */ address);
  const pyodide = await loadPyodide({ stderr() {} });
  pyodide.registerJsModule("host", {}); // no AES, so it fails on such files and they don't count
  await unpack(pyodide, "pdfminer.zip");
  pyodide.runPython("from pdfminer.high_level import extract_text");
  return pyodide;
};

window.startPeer = async (name) => {
  const convert = await peers[name]();
  window.timeFile = async () => {
    const start = performance.now();
    await convert(new Uint8Array(await document.querySelector("input").files[0].arrayBuffer()));
    return performance.now() - start;
  };
};
