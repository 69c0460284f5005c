// What the list shows. The filters choose among items: each finding, each suspicion, and each
// result that has not failed.

const NEEDS_ATTENTION = ["fail", "suspected", "uncertain", "error", "unreadable"];
const TRAITS = {
  fix: (finding) => finding.steps.some(({ kind }) => kind === "repair"),
  proved: (finding) => finding.source === "static" && !finding.doubt,
  code: (finding) => finding.wrong_side === "code",
};

function itemsOf(entry) {
  const found = entry.findings.map((finding) => ({ entry, finding, status: finding.status }));
  return entry.status === "fail" ? found : [...found, { entry, status: entry.status }];
}

// A row for each result, with those of its findings that are among the items.
function rowsOf(items) {
  const rows = new Map();
  for (const { entry, finding, status } of items) {
    if (!rows.has(entry)) rows.set(entry, { entry, status, findings: [] });
    if (finding) rows.get(entry).findings.push(finding);
  }
  return [...rows.values()];
}

// Each [path, line] that the page prints for an item.
const placesOf = ({ entry, finding = {} }) =>
  [
    [entry.path, entry.line],
    [finding.doc_path ?? entry.path, finding.doc_line],
    [finding.code_path ?? entry.path, finding.code_line],
  ].filter(([, line], index) => line || !index);

const asText = (parts) => parts.flat().join("\n").toLowerCase();

function hasWord(item, word) {
  const { entry, finding: f = {} } = item;
  item.text ??= asText([
    placesOf(item).map((place) => place.join(":")),
    ...[f.rule, f.message, f.doubt, f.doc_text, f.code_text, f.via],
    f.steps?.flatMap(({ kind, lines }) => (["repair", "test"].includes(kind) ? lines : [])),
  ]);
  if (item.text.includes(word)) return true;
  const { docstring = [], code = [], elsewhere = [] } = entry.view ?? {};
  entry.text ??= asText([
    ...[entry.qualname, entry.kind, entry.reason, entry.reasoning],
    [docstring, code, ...elsewhere].flat().map(([, line]) => line),
  ]);
  return entry.text.includes(word);
}

// Takes a part of a path, or `file.py:12`, which may go on with a column.
function pathTest(typed) {
  const [, part, line] = typed.trim().toLowerCase().match(/^(.*?)(?::(\d*)(?::\d*)*)?$/s);
  const holds = (path) => path.toLowerCase().includes(part);
  if (!line) return ({ entry }) => holds(entry.path);
  return (item) => placesOf(item).some(([path, at]) => at === Number(line) && holds(path));
}

// Such as "3 of 40 findings, 2 suspicions, 1 other result".
function tally(shown, all) {
  const having = (items, wanted) => items.filter(({ status }) => status === wanted).length;
  const [findings, suspicions] = [having(shown, "fail"), having(shown, "suspected")];
  const others = rowsOf(shown).filter((row) => !row.findings.length).length;
  const parts = [
    `${findings.toLocaleString("en")} of ${counted(having(all, "fail"), "finding")}`,
    suspicions && counted(suspicions, "suspicion"),
    others && counted(others, "other result"),
  ];
  return parts.filter(Boolean).join(", ");
}

class Filters {
  totals = [...byId("totals").children];
  traits = [...byId("traits").querySelectorAll("input")];
  fields = Object.fromEntries(["search", "rule", "path"].map((id) => [id, byId(id)]));

  constructor({ entries, rules }, onChange) {
    this.items = entries.flatMap(itemsOf);
    this.usual = NEEDS_ATTENTION.filter((status) => this.items.some((i) => i.status === status));
    for (const name of Object.keys(rules)) {
      const ofRule = this.items.filter(({ finding }) => finding?.rule === name);
      const suspected = ofRule.filter(({ status }) => status === "suspected").length;
      const counts = [ofRule.length - suspected, suspected && `${suspected} suspected`];
      const label = `${name} (${counts.filter(Boolean).join(", ")})`;
      this.fields.rule.append(html("option", { value: name }, label));
    }
    const on = (node, type, change) =>
      node.addEventListener(type, () => {
        change?.();
        onChange(node);
      });
    for (const field of [...Object.values(this.fields), ...this.traits]) on(field, "input");
    for (const total of this.totals) {
      on(total, "click", () => this.statuses.delete(total.value) || this.statuses.add(total.value));
    }
    on(byId("others"), "click", () => this.statuses.clear());
    on(byId("reset"), "click", () => this.restore({ status: "" }));
  }

  get only() {
    return this.traits.filter(({ checked }) => checked).map(({ value }) => value);
  }

  // Only what differs from a page that was just opened.
  get state() {
    const status = [...this.statuses].sort().join();
    const typed = Object.entries(this.fields).map(([name, { value }]) => [name, value || undefined]);
    const isUsual = status === this.usual.toSorted().join();
    const only = this.only.join() || undefined;
    return { status: isUsual ? undefined : status, only, ...Object.fromEntries(typed) };
  }

  restore(state) {
    const known = (status) => this.totals.some((total) => total.value === status);
    this.statuses = new Set(state.status?.split(",").filter(known) ?? this.usual);
    for (const trait of this.traits) trait.checked = state.only?.split(",").includes(trait.value);
    for (const [name, field] of Object.entries(this.fields)) field.value = state[name] ?? "";
    if (this.fields.rule.selectedIndex < 0) this.fields.rule.value = "";
  }

  // Gives the rows to list, and says beside the filters what was left out.
  apply() {
    const { search, rule, path } = this.fields;
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const [isAtPath, only, ruleName] = [pathTest(path.value), this.only, rule.value];
    const matches = this.items.filter(
      (item) =>
        (!ruleName || item.finding?.rule === ruleName) &&
        only.every((trait) => item.finding && TRAITS[trait](item.finding)) &&
        isAtPath(item) &&
        words.every((word) => hasWord(item, word)),
    );
    const chosen = matches.filter(({ status }) => !this.statuses.size || this.statuses.has(status));
    // Someone who typed a name wants that function, whatever its status.
    const isTyped = words.length || path.value.trim();
    const shown = isTyped && !chosen.length ? matches : chosen;
    const rows = rowsOf(shown);
    const others = isTyped ? rowsOf(matches).length - rows.length : 0;
    byId("shown").textContent = tally(shown, this.items);
    byId("others").textContent = `${others.toLocaleString("en")} more of other statuses`;
    byId("others").hidden = !others;
    byId("reset").hidden = shown.length === this.items.length;
    for (const total of this.totals) {
      total.setAttribute("aria-pressed", this.statuses.has(total.value));
    }
    return rows;
  }
}
