// Everything that the report says about one function or other text.

const STATUS_NAMES = { unreadable: "not checked" };
const STATUS_NOTES = {
  pass: "A model found no disagreement. That is no proof that there is none.",
  unjudged: "The static checks found nothing, and no model was asked.",
};

const section = (title, content) => content && html("section", {}, html("h3", {}, title), content);
const bullets = (items) => items && html("ul", {}, items.map((item) => html("li", {}, prose(item))));
const notice = (status, text) => text && html("div", { class: `note ${status}` }, prose(text));

// `findings` and `status` are the entry's as the filters leave them.
function detailOf({ entry, findings, status }, { rules, model }, filterState) {
  const votes = Object.entries(entry.votes ?? {}).map(([verdict, count]) => `${count} ${verdict}`);
  const facts = [
    entry.kind,
    placeOf(entry),
    votes.length && `votes: ${votes.join(", ")}`,
    entry.selected_by && `checked because: ${entry.selected_by}`,
  ];
  const hidden = entry.findings.length - findings.length;
  return html(
    "div",
    {},
    html(
      "div",
      { class: "heading" },
      html("h2", {}, entry.qualname),
      html("span", { class: `badge ${status}` }, STATUS_NAMES[status] ?? status),
    ),
    html("p", { class: "quiet" }, facts.filter(Boolean).join(" \u00b7 ")),
    notice(entry.status, entry.reason ?? (!entry.findings.length && STATUS_NOTES[status])),
    findings.map((finding) => findingCard(entry, finding, rules, filterState)),
    hidden > 0 && html("p", { class: "quiet filtered" }, `The filters hide ${hidden} more here.`),
    section("Warnings", bullets(entry.warnings)),
    section(`Reasoning of ${model ?? "the model"}`, prose(entry.reasoning)),
    section("Worth a unit test", bullets(entry.suggestions)),
    section("Dependencies", dependencyPicture(entry)),
    section("In full", wholeSource(entry, findings)),
  );
}
