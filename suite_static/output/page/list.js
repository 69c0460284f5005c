// A list that draws only the rows in sight, so that its length costs nothing.

const ROW_HEIGHT = 54;
const SPARE_ROWS = 8;

class ResultList {
  rows = [];
  index = -1;

  constructor(box, sheet, onClick) {
    Object.assign(this, { box, sheet });
    box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(box);
    sheet.addEventListener("click", ({ target }) => {
      const row = target.closest(".row");
      if (row) onClick(Number(row.dataset.index));
    });
  }

  get selected() {
    return this.rows[this.index];
  }

  show(rows, selectedEntry = this.selected?.entry) {
    this.rows = rows;
    this.sheet.style.height = `${rows.length * ROW_HEIGHT}px`;
    this.select(rows.findIndex(({ entry }) => entry === selectedEntry));
  }

  select(index) {
    this.index = Math.min(Math.max(index, 0), this.rows.length - 1);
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
    const inSight = this.rows.slice(first, first + this.pageLength + 2 * SPARE_ROWS);
    this.sheet.replaceChildren(...inSight.map((row, offset) => this.drawn(row, first + offset)));
    this.box.setAttribute("aria-activedescendant", this.index < 0 ? "" : `row-${this.index}`);
  }

  drawn({ entry, findings, status }, index) {
    const rules = [...new Set(findings.map((finding) => finding.rule))];
    const label = findings.length > 1 ? `${findings.length}: ${rules.join(", ")}` : rules[0];
    const attributes = {
      id: `row-${index}`,
      class: `row ${status}`,
      role: "option",
      "aria-selected": index === this.index,
      "aria-posinset": index + 1,
      "aria-setsize": this.rows.length,
      "data-index": index,
    };
    const row = html(
      "div",
      attributes,
      html("b", {}, entry.qualname),
      html("small", {}, html("bdi", { dir: "ltr" }, placeOf(entry))),
      html("em", {}, label ?? STATUS_NAMES[status] ?? status),
    );
    Object.assign(row.style, { top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
    return row;
  }
}
