// Runs a Python script in Pyodide: node run-python.js SCRIPT [NAME=FOLDER]…
// Each folder appears at /NAME.
import { readFileSync } from "node:fs";
import process from "node:process";
import { loadPyodide } from "pyodide";

const [script, ...folders] = process.argv.slice(2);
const pyodide = await loadPyodide({ args: ["-X", "no_debug_ranges"] }); // smaller bytecode
for (const folder of folders) {
  const [, name, path] = /^(\w+)=(.*)$/.exec(folder);
  pyodide.mountNodeFS(`/${name}`, path);
}
await pyodide.runPythonAsync(readFileSync(script, "utf8")).catch((error) => {
  process.stderr.write(error.message);
  process.exit(1);
});
