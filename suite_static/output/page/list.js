// A list that draws only the rows in sight, so that its length costs nothing.

const ROW_HEIGHT = 54;
const SPARE_ROWS = 8;

class ResultList {
  entries = [];
  index = -1;

  constructor(box, rows, onClick) {
    Object.assign(this, { box, rows });
    box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(box);
    rows.addEventListener("click", ({ target }) => {
      const row = target.closest(".row");
      if (row) onClick(Number(row.dataset.index));
    });
  }

  get selected() {
    return this.entries[this.index];
  }

  show(entries, selected = this.selected) {
    this.entries = entries;
    this.rows.style.height = `${entries.length * ROW_HEIGHT}px`;
    this.select(entries.indexOf(selected));
  }

  select(index) {
    this.index = Math.min(Math.max(index, 0), this.entries.length - 1);
    const top = this.index * ROW_HEIGHT;
    const least = top + ROW_HEIGHT - this.box.clientHeight;
    this.box.scrollTop = Math.min(Math.max(this.box.scrollTop, least), top);
    this.draw();
  }

  get pageLength() {
    return Math.max(1, Math.floor(this.box.clientHeight / ROW_HEIGHT));
  }

  draw() {
    const first = Math.max(0, Math.floor(this.box.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const inSight = this.entries.slice(first, first + this.pageLength + 2 * SPARE_ROWS);
    this.rows.replaceChildren(...inSight.map((entry, offset) => this.row(entry, first + offset)));
    this.box.setAttribute("aria-activedescendant", this.index < 0 ? "" : `row-${this.index}`);
  }

  row(entry, index) {
    const rules = [...new Set(entry.findings.map((finding) => finding.rule))];
    const attributes = {
      id: `row-${index}`,
      class: `row ${entry.status}`,
      role: "option",
      "aria-selected": index === this.index,
      "aria-posinset": index + 1,
      "aria-setsize": this.entries.length,
      "data-index": index,
    };
    const row = html(
      "div",
      attributes,
      html("b", {}, entry.qualname),
      html("small", {}, html("bdi", { dir: "ltr" }, placeOf(entry))),
      html("em", {}, rules.join(", ") || (STATUS_NAMES[entry.status] ?? entry.status)),
    );
    Object.assign(row.style, { top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
    return row;
  }
}
