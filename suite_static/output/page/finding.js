// One finding or suspicion: what disagrees, its own lines, and the next steps.

const DIFF_TAGS = { "-": "del", "+": "ins" };
const COPIED_FOR_MS = 1500;

function stepContent({ kind, lines }) {
  if (kind === "repair") return lines.map((line) => html(DIFF_TAGS[line[0]], {}, line));
  return lines.map((line) => html("div", {}, kind === "test" ? highlighted(line || " ") : line));
}

async function copy(text, shown, control) {
  try {
    await navigator.clipboard.writeText(text);
    control.textContent = "Copied";
  } catch {
    // A page served over plain HTTP has no clipboard.
    getSelection().selectAllChildren(shown);
    control.textContent = "Selected";
  }
  setTimeout(() => (control.textContent = "Copy"), COPIED_FOR_MS);
}

function stepOf(step) {
  const shown = html("pre", {}, stepContent(step));
  const attributes = { title: `Copy: ${step.label}`, "aria-live": "polite" };
  return html(
    "div",
    { class: `step ${step.kind}` },
    html("span", { class: "quiet" }, step.label),
    shown,
    button("Copy", attributes, (control) => copy(step.text, shown, control)),
  );
}

function findingCard(entry, finding, rules, filterState) {
  const { summary, explanation } = rules[finding.rule] ?? {};
  const tags = [
    finding.doubt ? "suspected" : finding.source === "static" ? "proved" : finding.source,
    finding.verified === false && "no lines quoted",
  ];
  const side = finding.wrong_side ?? "unclear";
  const route = finding.via && [entry.qualname, ...finding.via].join(" \u2192 ");
  const href = linkTo(entry, finding, filterState);
  return html(
    "div",
    { class: `finding ${finding.status}` },
    html(
      "p",
      { class: "tags" },
      html("b", {}, finding.rule),
      tags.filter(Boolean).map((tag) => html("span", {}, tag)),
      finding.source !== "audit" && html("span", { class: `side ${side}` }, `wrong side: ${side}`),
      html("a", { href, title: "The address of this finding" }, "link"),
    ),
    prose(finding.message),
    finding.doubt && html("div", { class: "doubt" }, prose(`Not proved: ${finding.doubt}.`)),
    route && html("p", { class: "quiet" }, "via ", html("code", {}, route)),
    linesOf(entry, finding),
    finding.steps.map(stepOf),
    html("details", {}, html("summary", {}, "About this rule"), prose(summary), prose(explanation)),
  );
}
