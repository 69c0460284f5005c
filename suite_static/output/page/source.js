// Docstring and code, side by side.

const LONGEST = 400;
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

function dedented(lines) {
  const indents = lines.map(([, text]) => text.search(/[^ ]/)).filter((indent) => indent >= 0);
  const margin = Math.min(...indents);
  return lines.map(([number, text]) => [number, text.slice(margin)]);
}

function sourceLine(number, text, isCode, isMarked) {
  const line = html(
    "div",
    { class: isMarked ? "line marked" : "line" },
    html("span", { class: "number" }, String(number)),
    html(isMarked ? "mark" : "span", {}, isCode ? highlighted(text) : text),
  );
  line.style.setProperty("--hang", `${Math.min(text.search(/[^ ]|$/), 20) + 2}ch`);
  return line;
}

function pane(kind, title, lines, marked) {
  const rows = dedented(lines).flatMap(([number, text], index) => [
    index > 0 && number > lines[index - 1][0] + 1 && html("div", { class: "gap" }, "\u22ef"),
    sourceLine(number, text, kind === "code", marked.includes(number)),
  ]);
  const body = html("div", { class: "lines", tabindex: 0 }, rows);
  return html("figure", { class: `pane ${kind}` }, html("figcaption", {}, title), body);
}

// What a report made from JSON alone knows of the source: the lines that its findings quote.
function quotedLines(pairs) {
  const known = pairs.filter(([number]) => number);
  const lines = new Map(known.map(([number, text]) => [number, text?.slice(0, LONGEST) ?? ""]));
  return [...lines].sort(([a], [b]) => a - b);
}

function calleePanes(entry, ownCode) {
  const panes = new Map();
  entry.findings.forEach((finding, index) => {
    const { code_line: line, code_path: path, code_text: text, via } = finding;
    if (!line || (!path && ownCode.some(([number]) => number === line))) return;
    const around = entry.view?.elsewhere[index];
    const lines = around?.length ? around : quotedLines([[line, text]]);
    const title = [via?.at(-1), `${path ?? entry.path}:${line}`].filter(Boolean).join(" \u00b7 ");
    panes.set(title, pane("code", title, lines, [line]));
  });
  return [...panes.values()];
}

function sideBySide(entry) {
  const { findings, view } = entry;
  const inFile = findings.filter((finding) => !finding.code_path);
  const direct = inFile.filter((finding) => !finding.via);
  const docstring = view?.docstring ?? quotedLines(findings.map((f) => [f.doc_line, f.doc_text]));
  const code = view?.code ?? quotedLines(direct.map((f) => [f.code_line, f.code_text]));
  const left = docstring.length
    ? [pane("docstring", "Docstring", docstring, findings.map((f) => f.doc_line))]
    : [];
  const right = code.length ? [pane("code", "Code", code, inFile.map((f) => f.code_line))] : [];
  // Whichever pane has the marked line goes beside the docstring.
  const isOwnFault = code.some(([number]) => inFile.some((f) => f.code_line === number));
  right.splice(isOwnFault ? 1 : 0, 0, ...calleePanes(entry, code));
  if (!left.length && !right.length) return null;
  return html("div", { class: "panes" }, html("div", {}, left), html("div", {}, right));
}

function scrollToMarks(container) {
  for (const lines of container.querySelectorAll(".lines")) {
    const mark = lines.querySelector(".marked");
    if (mark) lines.scrollTop = mark.offsetTop - lines.clientHeight / 2;
  }
}
