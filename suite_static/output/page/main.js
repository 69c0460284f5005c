// Selection, keys, printing and the colour scheme.

const THEME_KEY = "suite-static-theme";
const GONE = "What this link points to is not in this report. It may have been fixed or dismissed.";

const report = JSON.parse(byId("data").textContent);
const detail = byId("detail");
const narrow = matchMedia("screen and (max-width: 60rem)");
const filters = new Filters(report, onFilter);
const list = new ResultList(byId("list"), byId("rows"), (index) => {
  choose(index);
  record();
});
const { search, rule, path } = filters.fields;
let lastCause;

// A run of keystrokes in one field is one step of the history.
function record(cause) {
  const at = list.selected && idOf(list.selected.entry);
  const isTyping = (cause === search || cause === path) && cause === lastCause;
  writeAddress({ at, ...filters.state }, !isTyping);
  lastCause = cause;
}

function onFilter(control) {
  list.show(filters.apply());
  showDetail();
  if (control.hidden || !control.isConnected) list.box.focus();
  record(control);
}

function followAddress() {
  const state = readAddress();
  const entry = entryAt(state, report.entries);
  const finding = entry && findingIn(entry.findings, state.finding);
  const isWanted = (row) => row.entry === entry && (!finding || row.findings.includes(finding));
  filters.restore(state);
  let rows = filters.apply();
  if (entry && !rows.some(isWanted)) {
    filters.restore({ status: "" });
    rows = filters.apply();
  }
  list.show(rows, entry ?? null);
  showDetail();
  lastCause = undefined;
  if (entry) revealDetail();
  if (state.finding ? !finding : state.at && !entry) detail.prepend(notice("uncertain", GONE));
  const cards = [...detail.querySelectorAll(".finding")];
  const linked = finding && cards[list.selected.findings.indexOf(finding)];
  if (!linked) return;
  linked.classList.add("linked");
  linked.scrollIntoView({ block: "nearest" });
}

function emptyDetail() {
  const empty = (...parts) => html("p", { class: "empty" }, parts);
  if (!report.entries.length) return empty("There is nothing to list.");
  const clear = button("Clear the filters", { id: "clear" }, (control) => {
    filters.restore({});
    onFilter(control);
  });
  return empty("Nothing matches. ", clear);
}

function showDetail() {
  const row = list.selected;
  const hadFocus = detail.contains(document.activeElement);
  detail.replaceChildren(row ? detailOf(row, report, filters.state) : emptyDetail());
  detail.scrollTop = 0;
  if (hadFocus) detail.focus({ preventScroll: true });
}

// In a narrow window the result is under the list. The list stays in sight if there is room.
function revealDetail() {
  if (!narrow.matches) return;
  const hasRoom = list.box.offsetHeight < innerHeight / 2;
  (hasRoom && document.activeElement !== detail ? list.box : detail).scrollIntoView();
}

function choose(index) {
  list.select(index);
  showDetail();
  if (![search, path].includes(document.activeElement)) revealDetail();
}

function actionOf({ key, target }) {
  const move = (step) => () => {
    choose(list.index + step);
    // The focus follows the selection, unless someone is typing or reading a result.
    if (![search, path, detail].includes(document.activeElement)) list.box.focus();
  };
  const focus = (node) => () => node.focus();
  const arrows = { ArrowDown: move(1), ArrowUp: move(-1) };
  if (target === search || target === path) return { ...arrows, Enter: focus(list.box) }[key];
  if (target === rule) return undefined;
  const anywhere = { j: move(1), k: move(-1), "/": focus(search), Escape: focus(list.box) };
  if (target !== list.box && target !== document.body) return anywhere[key];
  // In a narrow window it is the page that scrolls, so the page keys are for the page.
  const scroll = (screens) => () => scrollBy(0, screens * innerHeight * 0.9);
  const [jump, page, far] = narrow.matches ? [scroll, 1, 1e4] : [move, list.pageLength, Infinity];
  return {
    ...anywhere,
    ...arrows,
    PageDown: jump(page),
    PageUp: jump(-page),
    Home: jump(-far),
    End: jump(far),
    Enter: () => {
      detail.focus();
      revealDetail();
    },
  }[key];
}

function setUpKeys() {
  let hasMoved = false;
  const recordMove = () => {
    if (hasMoved) record();
    hasMoved = false;
  };
  document.addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.isComposing;
    const action = modified ? undefined : actionOf(event);
    if (!action) return;
    event.preventDefault();
    const before = list.selected;
    action();
    hasMoved ||= list.selected !== before;
    // A key that is held down makes one step, when it is let go.
    if (!event.repeat) recordMove();
  });
  document.addEventListener("keyup", recordMove);
}

function setUpPrinting() {
  const printed = byId("printed");
  const prepare = () => {
    const scope = html("p", { class: "quiet" }, `${byId("shown").textContent}.`);
    printed.replaceChildren(scope);
    for (const row of list.rows) printed.append(detailOf(row, report));
    byId("about").open = true;
  };
  addEventListener("beforeprint", prepare);
  addEventListener("afterprint", () => printed.replaceChildren());
}

function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const storage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null; // The browser keeps nothing for this page.
    }
  };
  let chosen = storage((store) => store.getItem(THEME_KEY));
  const isDark = () => (chosen ? chosen === "dark" : system.matches);
  const apply = () => {
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    byId("theme").textContent = isDark() ? "Light" : "Dark";
  };
  byId("theme").addEventListener("click", () => {
    const [next, usual] = [!isDark(), system.matches].map((dark) => (dark ? "dark" : "light"));
    chosen = next === usual ? "" : next;
    storage((store) => store.setItem(THEME_KEY, chosen));
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}

setUpTheme();
setUpKeys();
setUpPrinting();
addEventListener("popstate", followAddress);
byId("about").open = !narrow.matches;
narrow.addEventListener("change", () => (byId("about").open = !narrow.matches));
byId("no-script").remove();
document.querySelector("main").hidden = false;
followAddress();
