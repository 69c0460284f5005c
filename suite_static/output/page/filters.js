// Which results the list shows.

const NEEDS_ATTENTION = ["fail", "suspected", "uncertain", "error", "unreadable"];

// Each [path, line] that the page prints for a result.
function placesOf(entry) {
  const quoted = entry.findings.flatMap((finding) => [
    [finding.doc_path ?? entry.path, finding.doc_line],
    [finding.code_path ?? entry.path, finding.code_line],
  ]);
  return [[entry.path, entry.line], ...quoted];
}

function searchable(entry) {
  const said = entry.findings.flatMap((f) => [f.rule, f.message, f.doc_text, f.code_text, f.via]);
  const places = placesOf(entry).map((place) => place.join(":"));
  return [places, entry.qualname, entry.kind, entry.reason, entry.reasoning, said]
    .flat(2)
    .join("\n")
    .toLowerCase();
}

// Takes a part of a path, or `file.py:12`, which may go on with a column.
function pathTest(typed) {
  const [, part, line] = typed.trim().toLowerCase().match(/^(.*?)(?::(\d*)(?::\d*)*)?$/s);
  const holds = (path) => path.toLowerCase().includes(part);
  if (!line) return (entry) => holds(entry.path);
  return (entry) => placesOf(entry).some(([path, at]) => at === Number(line) && holds(path));
}

class Filters {
  totals = [...byId("totals").children];
  fields = Object.fromEntries(["search", "rule", "path"].map((id) => [id, byId(id)]));

  constructor({ entries, rules }, onChange) {
    this.entries = entries;
    this.usual = NEEDS_ATTENTION.filter((status) => entries.some((e) => e.status === status));
    const findings = entries.flatMap((entry) => entry.findings);
    for (const name of Object.keys(rules)) {
      const { length } = findings.filter((finding) => finding.rule === name);
      this.fields.rule.append(html("option", { value: name }, `${name} (${length})`));
    }
    const on = (node, type, change) =>
      node.addEventListener(type, () => {
        change?.();
        onChange(node);
      });
    for (const field of Object.values(this.fields)) on(field, "input");
    for (const total of this.totals) {
      on(total, "click", () => this.statuses.delete(total.value) || this.statuses.add(total.value));
    }
    on(byId("others"), "click", () => this.statuses.clear());
    on(byId("reset"), "click", () => this.restore({ status: "" }));
  }

  // Only what differs from a page that was just opened.
  get state() {
    const status = [...this.statuses].sort().join();
    const typed = Object.entries(this.fields).map(([name, { value }]) => [name, value || undefined]);
    const isUsual = status === this.usual.toSorted().join();
    return { status: isUsual ? undefined : status, ...Object.fromEntries(typed) };
  }

  restore(state) {
    const known = (status) => this.totals.some((total) => total.value === status);
    this.statuses = new Set(state.status?.split(",").filter(known) ?? this.usual);
    for (const [name, field] of Object.entries(this.fields)) field.value = state[name] ?? "";
    if (this.fields.rule.selectedIndex < 0) this.fields.rule.value = "";
  }

  // Gives the results to list, and says beside the filters what was left out.
  apply() {
    const { search, rule, path } = this.fields;
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const isAtPath = pathTest(path.value);
    const matches = this.entries.filter(
      (entry) =>
        (!rule.value || entry.findings.some((finding) => finding.rule === rule.value)) &&
        isAtPath(entry) &&
        words.every((word) => (entry.text ??= searchable(entry)).includes(word)),
    );
    const chosen = matches.filter(({ status }) => !this.statuses.size || this.statuses.has(status));
    // Someone who typed a name wants that function, whatever its status.
    const others = words.length || path.value.trim() ? matches.length - chosen.length : 0;
    const shown = others && !chosen.length ? matches : chosen;
    const [some, all] = [shown, this.entries].map(({ length }) => length.toLocaleString("en"));
    const remark = shown === chosen ? "" : ", of other statuses";
    byId("shown").textContent = `${some} of ${all} shown${remark}`;
    byId("others").textContent = `${others.toLocaleString("en")} more of other statuses`;
    byId("others").hidden = !others || shown !== chosen;
    byId("reset").hidden = some === all;
    for (const total of this.totals) {
      total.setAttribute("aria-pressed", this.statuses.has(total.value));
    }
    return shown;
  }
}
