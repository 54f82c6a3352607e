// Reads a JSON list of [latex, displayed] and writes a list of MathML, with null where KaTeX refuses.
const { readFileSync } = require("node:fs");
const katex = require("katex");

function mathml([latex, displayMode]) {
  try {
    return katex.renderToString(latex, { displayMode, output: "mathml", strict: "ignore" });
  } catch {
    return null;
  }
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(mathml)));
