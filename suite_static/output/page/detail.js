// Everything that the report says about one function or other text.

const STATUS_NAMES = { unreadable: "not checked" };
const STATUS_NOTES = {
  pass: "A model found no disagreement. That is no proof that there is none.",
  unjudged: "The static checks found nothing, and no model was asked.",
};
const FIX_FLAGS = { safe: "--fix", unsafe: "--fix --unsafe-fixes" };

const section = (title, content) => content && html("section", {}, html("h3", {}, title), content);
const prose = (text) => text && html("p", { class: "prose" }, withCode(text));
const bullets = (items) => items && html("ul", {}, items.map((item) => html("li", {}, prose(item))));

function repairOf({ repair, doc_quote: quote, doc_text: line }) {
  const change = [html("del", {}, quote ?? line), html("ins", {}, repair)];
  const title = html("p", { class: "quiet" }, "The model's repair, if the code is right:");
  return repair && [title, html("p", { class: "repair" }, change)];
}

function testOf({ test }) {
  if (!test) return null;
  const lines = test.trimEnd().split("\n").map((text, index) => [index + 1, text]);
  return pane("test", "The model's test of the promise. Read it first: nothing has run it.", lines, []);
}

function findingCard(entry, finding, rules) {
  const { summary, explanation } = rules[finding.rule] ?? {};
  const tags = [
    finding.source === "model" ? "model" : "static check",
    finding.verified === false && "no lines quoted",
    finding.fix && `fixable with ${FIX_FLAGS[finding.fix]}`,
  ];
  const side = finding.wrong_side ?? "unclear";
  const route = finding.via && [entry.qualname, ...finding.via].join(" \u2192 ");
  return html(
    "div",
    { class: finding.doubt ? "finding suspected" : "finding", "data-fingerprint": finding.fingerprint ?? "" },
    html(
      "p",
      { class: "tags" },
      html("b", {}, finding.rule),
      html("span", { class: `side ${side}` }, `wrong side: ${side}`),
      tags.filter(Boolean).map((tag) => html("span", {}, tag)),
      html("a", { href: linkTo(entry, finding), title: "The address of this finding" }, "link"),
    ),
    prose(finding.message),
    finding.doubt && prose(`Not proved: ${finding.doubt}.`),
    route && html("p", { class: "quiet" }, "via ", html("code", {}, route)),
    repairOf(finding),
    testOf(finding),
    html("details", {}, html("summary", {}, "About this rule"), prose(summary), prose(explanation)),
  );
}

function detailOf(entry, { rules, model }) {
  const votes = Object.entries(entry.votes ?? {}).map(([verdict, count]) => `${count} ${verdict}`);
  const facts = [
    entry.kind,
    placeOf(entry),
    votes.length && `votes: ${votes.join(", ")}`,
    entry.selected_by && `checked because: ${entry.selected_by}`,
  ];
  const note = entry.reason ?? STATUS_NOTES[entry.status];
  const status = STATUS_NAMES[entry.status] ?? entry.status;
  return html(
    "div",
    {},
    html(
      "div",
      { class: "heading" },
      html("h2", {}, entry.qualname),
      html("span", { class: `badge ${entry.status}` }, status),
    ),
    html("p", { class: "quiet" }, facts.filter(Boolean).join(" \u00b7 ")),
    note && html("div", { class: `note ${entry.status}` }, prose(note)),
    entry.findings.map((finding) => findingCard(entry, finding, rules)),
    sideBySide(entry),
    section("Warnings", bullets(entry.warnings)),
    section(`Reasoning of ${model ?? "the model"}`, prose(entry.reasoning)),
    section("Dependencies", dependencyPicture(entry)),
    section("Worth a unit test", bullets(entry.suggestions)),
  );
}
