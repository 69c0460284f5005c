// Filters, keys and the colour scheme.

const NEEDS_ATTENTION = ["fail", "uncertain", "error", "unreadable"];

const report = JSON.parse(byId("data").textContent);
const totals = [...byId("totals").children];
const fields = ["search", "rule", "path"].map(byId);
const [search, rule, path] = fields;
const detail = byId("detail");
const list = new FunctionList(byId("list"), byId("rows"), showDetail);
const chosen = new Set();

function searchable(entry) {
  const quoted = entry.findings.flatMap((f) => [f.rule, f.message, f.doc_text, f.code_text]);
  const words = [placeOf(entry), entry.qualname, entry.reason, entry.reasoning, ...quoted];
  return words.join("\n").toLowerCase();
}

function matching() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const part = path.value.trim().toLowerCase();
  return report.entries.filter(
    (entry) =>
      (!chosen.size || chosen.has(entry.status)) &&
      (!rule.value || entry.findings.some((finding) => finding.rule === rule.value)) &&
      entry.path.toLowerCase().includes(part) &&
      words.every((word) => (entry.text ??= searchable(entry)).includes(word)),
  );
}

function refresh() {
  const entries = matching();
  const [some, all] = [entries, report.entries].map(({ length }) => length.toLocaleString("en"));
  for (const total of totals) total.setAttribute("aria-pressed", chosen.has(total.value));
  byId("shown").textContent = `${some} of ${all} shown`;
  byId("reset").hidden = some === all;
  list.show(entries);
}

function showDetail(entry) {
  const nothing = report.entries.length ? "Nothing matches." : "No documented function was checked.";
  detail.replaceChildren(entry ? detailOf(entry, report) : html("p", { class: "empty" }, nothing));
  detail.scrollTop = 0;
  scrollToMarks(detail);
}

function clearFilters() {
  chosen.clear();
  for (const field of fields) field.value = "";
  refresh();
  list.box.focus();
}

function actionOf({ key, target }) {
  const move = (step) => () => list.select(list.index + step);
  const focus = (node) => () => node.focus();
  const arrows = { ArrowDown: move(1), ArrowUp: move(-1) };
  if (target === search || target === path) return { ...arrows, Enter: focus(list.box) }[key];
  if (target === rule) return undefined;
  const anywhere = { j: move(1), k: move(-1), "/": focus(search), Escape: focus(list.box) };
  if (target !== list.box && target !== document.body) return anywhere[key];
  return {
    ...anywhere,
    ...arrows,
    PageDown: move(list.pageLength),
    PageUp: move(-list.pageLength),
    Home: move(-Infinity),
    End: move(Infinity),
    Enter: focus(detail),
  }[key];
}

function onKey(event) {
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.isComposing;
  const action = modified ? undefined : actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
}

function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let isDark;
  const apply = (dark) => {
    isDark = dark;
    document.documentElement.style.colorScheme = dark ? "dark" : "light";
    byId("theme").textContent = dark ? "Light" : "Dark";
  };
  byId("theme").addEventListener("click", () => apply(!isDark));
  system.addEventListener("change", () => apply(system.matches));
  apply(system.matches);
}

function setUpFilters() {
  for (const name of Object.keys(report.rules)) {
    const having = report.entries.filter(({ findings }) => findings.some((f) => f.rule === name));
    rule.append(html("option", { value: name }, `${name} (${having.length})`));
  }
  for (const field of fields) field.addEventListener("input", () => refresh());
  for (const total of totals) {
    total.addEventListener("click", () => {
      if (!chosen.delete(total.value)) chosen.add(total.value);
      refresh();
    });
  }
  byId("reset").addEventListener("click", clearFilters);
}

for (const entry of report.entries) {
  entry.findings ??= [];
  if (NEEDS_ATTENTION.includes(entry.status)) chosen.add(entry.status);
}
setUpTheme();
setUpFilters();
document.addEventListener("keydown", onKey);
byId("no-script").remove();
document.querySelector("main").hidden = false;
refresh();
