/** Markdown to elements that are safe to show: nothing in them runs, and nothing loads. */

import DOMPurify from "dompurify";
import MarkdownIt, { type StateBlock, type StateInline } from "markdown-it";

const parser = MarkdownIt({ html: true });
const { escapeHtml } = parser.utils;
const { rules } = parser.renderer;

// No attribute here fetches anything; a picture gets its source afterwards, from our own blobs.
const ALLOWED = {
  ALLOWED_TAGS: `a b blockquote br caption code del em h1 h2 h3 h4 h5 h6 hr i img li mark ol p pre s
    span strong sub sup table tbody td tfoot th thead tr u ul`.split(/\s+/),
  ALLOWED_ATTR: ["align", "alt", "colspan", "href", "rowspan", "start", "title"],
  ALLOWED_URI_REGEXP: /^(https?:|mailto:|#|[^:]*$)/i,
  ALLOW_ARIA_ATTR: false,
};

/** Each block carries `data-line` and `data-end`: its lines in the text. */
export function render(markdown: string): DocumentFragment {
  return DOMPurify.sanitize(parser.render(markdown), { ...ALLOWED, RETURN_DOM_FRAGMENT: true })!;
}

/** KaTeX is fetched only for a text with mathematics, and works on what has been sanitised. */
export async function typesetMath(root: Element): Promise<void> {
  const formulas = root.querySelectorAll<HTMLElement>("[data-math]");
  if (!formulas.length) return;
  const [katex] = await Promise.all([import("katex"), import("katex/dist/katex.min.css")]);
  for (const formula of formulas) {
    const displayMode = formula.dataset.math === "block";
    const options = { displayMode, throwOnError: false, strict: false, maxSize: 20 };
    katex.default.render(formula.textContent, formula, options);
  }
}

/** An inline rule for whatever matches a sticky pattern. */
function inlineRule(name: string, pattern: RegExp, html: (content: string) => string): void {
  parser.inline.ruler.before("link", name, (state: StateInline, silent: boolean) => {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match || pattern.lastIndex > state.posMax) return false;
    if (!silent) state.push("html_inline", "", 0).content = html(escapeHtml(match[1]!));
    state.pos += match[0].length;
    return true;
  });
}

inlineRule("math", /\$(?![\s$])((?:\\.|[^\\$\n])+)(?<!\s)\$(?!\d)/y, (tex) => {
  return `<span data-math="inline">${tex}</span>`;
});
// Footnotes stay where they are written, so that each can be checked against the page.
inlineRule("note", /(?<![^\n])\[\^([^\]\s]+)\]:/y, (label) => `<sup data-note>${label}</sup>`);
inlineRule("mark", /\[\^([^\]\s]+)\]/y, (label) => `<sup><a href="#^${label}">${label}</a></sup>`);
parser.block.ruler.before("reference", "note", (state: StateBlock, start: number, end: number) => {
  if (!/^\[\^[^\]\s]+\]:/.test(lineOf(state, start))) return false;
  const paragraph = parser.block.ruler.getRules("").at(-1)!; // rather than a link's definition
  return paragraph(state, start, end, false);
});

parser.block.ruler.before("fence", "math", (state: StateBlock, start: number, end: number) => {
  if (!lineOf(state, start).startsWith("$$")) return false;
  let source = "";
  for (let line = start; line < end && !state.isEmpty(line); line++) {
    source += `${lineOf(state, line)}\n`;
    const tex = /^\$\$([^]*)\$\$\s*$/.exec(source)?.[1];
    if (tex === undefined) continue;
    const token = state.push("html_block", "", 0);
    token.content = `<p data-math="block">${escapeHtml(tex)}</p>`;
    token.map = [start, (state.line = line + 1)];
    return true;
  }
  return false;
});

function lineOf(state: StateBlock, line: number): string {
  return state.src.slice(state.bMarks[line]! + state.tShift[line]!, state.eMarks[line]);
}

parser.core.ruler.push("lines", ({ tokens }) => {
  for (const token of tokens) {
    const align = /text-align:(\w+)/.exec(String(token.attrGet("style")))?.[1];
    if (align) token.attrSet("align", align);
    if (token.type === "html_block") token.content = showComment(token.content);
    const isBlock = token.level === 0 && !token.type.endsWith("list_open");
    if (!token.map || !(isBlock || (token.type === "list_item_open" && token.level === 1)))
      continue;
    const [line, end] = token.map;
    token.attrSet("data-line", `${line}`);
    token.attrSet("data-end", `${end}`);
    if (token.type === "html_block")
      token.content = token.content.replace(/^<\w+/, `$& data-line="${line}" data-end="${end}"`);
  }
});

/** The converter marks figures and pages with comments, which are worth seeing here. */
function showComment(html: string): string {
  const comment = /^<!--([^]*?)-->\s*$/.exec(html)?.[1]?.trim();
  return comment ? `<p data-comment>${escapeHtml(parser.utils.unescapeAll(comment))}</p>` : html;
}

rules.image = (tokens, index, options, env, renderer) => {
  const token = tokens[index]!;
  const alt = renderer.renderInlineAsText(token.children ?? [], options, env);
  const path = escapeHtml(String(token.attrGet("src")));
  return `<img data-path="${path}" alt="${escapeHtml(alt)}">`;
};
