// Docstring and code, side by side.

const LONGEST = 400;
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

// Underlines each [start, end] of the line.
function underlined(line, spans) {
  const parts = [];
  let done = 0;
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    if (start < done) continue;
    parts.push(line.slice(done, start), html("u", {}, line.slice(start, end)));
    done = end;
  }
  return [...parts, line.slice(done)];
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

function pane(kind, title, lines, marked, words = []) {
  const margin = marginOf(lines);
  const rows = lines.flatMap(([number, whole], index) => {
    const text = whole.slice(margin);
    const spans = words
      .filter(([line]) => line === number)
      .map(([, before, wrong]) => [before.length - margin, before.length - margin + wrong.length]);
    const content = kind === "docstring" ? underlined(text, spans) : highlighted(text);
    return [
      index > 0 && number > lines[index - 1][0] + 1 && html("div", { class: "gap" }, "\u22ef"),
      sourceLine(number, text, content, marked.includes(number)),
    ];
  });
  const body = html("div", { class: "lines", tabindex: 0 }, rows);
  const caption = html("figcaption", {}, html("span", {}, title), marked.length > 0 && cues(body));
  return html("figure", { class: `pane ${kind}` }, caption, body);
}

// Two buttons that count the marked lines above and below what a pane shows, and go to the nearest.
function cues(lines) {
  const marks = [...lines.querySelectorAll(".marked")];
  const middle = (mark) => mark.offsetTop + mark.offsetHeight / 2 - lines.scrollTop;
  const sides = {
    above: () => marks.filter((mark) => middle(mark) < 0).reverse(),
    below: () => marks.filter((mark) => middle(mark) > lines.clientHeight),
  };
  return Object.entries(sides).map(([side, unseen]) => {
    const button = html("button", { type: "button", class: "link cue", hidden: "" });
    const update = () => {
      const { length } = unseen();
      button.hidden = !length;
      button.textContent = `${counted(length, "marked line")} ${side}`;
    };
    button.addEventListener("click", () => {
      lines.focus({ preventScroll: true });
      centre(lines, unseen()[0]);
    });
    lines.addEventListener("scroll", update);
    new ResizeObserver(update).observe(lines);
    return button;
  });
}

function centre(lines, mark) {
  if (mark) lines.scrollTop = mark.offsetTop - lines.clientHeight / 2;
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
  const docPath = findings.find((finding) => finding.doc_path)?.doc_path;
  const title = [TEXT_NAMES[entry.kind] ?? "Docstring", docPath].filter(Boolean).join(" \u00b7 ");
  const left = docstring.length
    ? [pane("docstring", title, docstring, findings.map((f) => f.doc_line), view?.words)]
    : [];
  const right = code.length ? [pane("code", "Code", code, inFile.map((f) => f.code_line))] : [];
  // Whichever pane has the marked line goes beside the docstring.
  const isOwnFault = code.some(([number]) => inFile.some((f) => f.code_line === number));
  right.splice(isOwnFault ? 1 : 0, 0, ...calleePanes(entry, code));
  if (!left.length || !right.length) return html("div", {}, left, right);
  return html("div", { class: "panes" }, html("div", {}, left), html("div", {}, right));
}

function scrollToMarks(container) {
  for (const lines of container.querySelectorAll(".lines")) {
    centre(lines, lines.querySelector(".marked"));
  }
}
