// Docstring and code, side by side.

const LONGEST = 400;
const CARD_LINES = 7;
const TEXT_NAMES = { help: "Help text", schema: "Schema", page: "Page" };
const KEYWORDS =
  "and as assert async await break class continue def del elif else except finally for from " +
  "global if import in is lambda nonlocal not or pass raise return try while with yield";
const TOKEN = new RegExp(
  [
    "(?<comment>#.*)",
    String.raw`(?<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')`,
    String.raw`\b(?<keyword>${KEYWORDS.replaceAll(" ", "|")})\b`,
    String.raw`\b(?<constant>None|True|False|\d[\w.]*)\b`,
  ].join("|"),
  "g",
);

function highlighted(line) {
  const parts = [];
  let end = 0;
  for (const match of line.matchAll(TOKEN)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    parts.push(line.slice(end, match.index), html("span", { class: kind }, match[0]));
    end = match.index + match[0].length;
  }
  return [...parts, line.slice(end)];
}

function marginOf(lines) {
  const indents = lines.map(([, text]) => text.search(/[^ ]/)).filter((indent) => indent >= 0);
  return Math.min(...indents);
}

function underlined(line, margin, [before, words]) {
  const start = before.length - margin;
  return [line.slice(0, start), html("u", {}, words), line.slice(start + words.length)];
}

function sourceLine(number, text, content, isMarked) {
  const line = html(
    "div",
    { class: isMarked ? "line marked" : "line" },
    html("span", { class: "number" }, String(number)),
    html(isMarked ? "mark" : "span", {}, content),
  );
  line.style.setProperty("--hang", `${Math.min(text.search(/[^ ]|$/), 20) + 2}ch`);
  return line;
}

// `words` are the wrong ones on a marked line, after the text that comes before them.
function pane(kind, title, lines, marked, words) {
  if (!lines.length) return null;
  const margin = marginOf(lines);
  const rows = lines.flatMap(([number, whole], index) => {
    const [text, isMarked] = [whole.slice(margin), marked.includes(number)];
    const plain = isMarked && words ? underlined(text, margin, words) : text;
    return [
      index > 0 && number > lines[index - 1][0] + 1 && html("div", { class: "gap" }, "\u22ef"),
      sourceLine(number, text, kind === "code" ? highlighted(text) : plain, isMarked),
    ];
  });
  const caption = html("figcaption", {}, title.filter(Boolean).join(" \u00b7 "));
  return html("figure", { class: `pane ${kind}` }, caption, html("div", { class: "lines" }, rows));
}

const sideBySide = (...panes) => panes.some(Boolean) && html("div", { class: "panes" }, panes);

const textTitle = (entry, finding) => [TEXT_NAMES[entry.kind] ?? "Docstring", finding?.doc_path];

const indexIn = (lines, wanted) => lines?.findIndex(([number]) => number === wanted) ?? -1;

// The few lines around one. A report made from JSON alone has only the line that it quotes.
function around(lines, number, quoted) {
  const at = indexIn(lines, number);
  if (at < 0) return number ? [[number, quoted?.slice(0, LONGEST) ?? ""]] : [];
  const start = Math.max(0, Math.min(at - Math.floor(CARD_LINES / 2), lines.length - CARD_LINES));
  return lines.slice(start, start + CARD_LINES);
}

// The two lines of one finding, each among its neighbours.
function linesOf(entry, finding) {
  const { doc_line: docLine, code_line: codeLine, code_path: path, via } = finding;
  const { docstring, code, elsewhere, words } = entry.view ?? {};
  const index = entry.findings.indexOf(finding);
  const isOwn = !path && (code ? indexIn(code, codeLine) >= 0 : !via);
  const codeTitle = isOwn ? ["Code"] : [via?.at(-1), `${path ?? entry.path}:${codeLine}`];
  const textLines = around(docstring, docLine, finding.doc_text);
  const codeLines = around(isOwn ? code : elsewhere?.[index], codeLine, finding.code_text);
  return sideBySide(
    pane("docstring", textTitle(entry, finding), textLines, [docLine], words?.[index]),
    pane("code", codeTitle, codeLines, [codeLine]),
  );
}

// All of the text and the code, unless a card has shown it.
function wholeSource(entry, findings) {
  const { docstring = [], code = [] } = entry.view ?? {};
  const inCode = findings.filter((f) => !f.code_path && indexIn(code, f.code_line) >= 0);
  if (inCode.length && Math.max(docstring.length, code.length) <= CARD_LINES) return null;
  return sideBySide(
    pane("docstring", textTitle(entry, findings[0]), docstring, findings.map((f) => f.doc_line)),
    pane("code", ["Code"], code, inCode.map((f) => f.code_line)),
  );
}
