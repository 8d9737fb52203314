// The table: sorted, and shown a page at a time.

const PAGE_ROWS = 10;
const SIDES = { items: 0, antecedent: 0, consequent: 1 };

class Table {
  // With no key, rows are best first.
  key = null;
  ascending = false;
  start = 0;

  constructor(data, filters) {
    Object.assign(this, { data, filters });
    this.headings = [...$("rows").tHead.rows[0].cells];
    for (const heading of this.headings) heading.onclick = () => this.sortBy(heading.dataset.key);
    $("previous").onclick = () => this.turn(this.start - PAGE_ROWS);
    $("next").onclick = () => this.turn(this.start + PAGE_ROWS);
  }

  sortBy(key) {
    const isName = !this.data.columns.includes(key);
    this.ascending = key === this.key ? !this.ascending : isName || scaleOf(key).upper;
    this.key = key;
    for (const heading of this.headings) {
      heading.ariaSort = heading.dataset.key !== key ? null : this.ascending ? "ascending" : "descending";
    }
    this.show();
  }

  show() {
    const { key } = this;
    const place = this.data.columns.indexOf(key);
    const name = (row) => (key === "segment" ? row.segment : row.sides[SIDES[key]].join(", "));
    const value = (row) => row.values[place] ?? -Number.MAX_VALUE;
    const order = place < 0 ? (a, b) => alphabetical(name(a), name(b)) : (a, b) => value(a) - value(b);
    this.rows = this.filters.rows();
    if (key) this.rows.sort(this.ascending ? order : (a, b) => order(b, a));
    this.turn(0);
  }

  turn(start) {
    this.start = start;
    const page = this.rows.slice(start, start + PAGE_ROWS);
    const end = start + page.length;
    $("rows").tBodies[0].replaceChildren(...page.map((row) => this.line(row)));
    $("range").textContent = page.length
      ? `${number(start + 1)} to ${number(end)} of ${number(this.rows.length)}`
      : `No ${this.data.kind} match.`;
    $("previous").disabled = start === 0;
    $("next").disabled = end === this.rows.length;
  }

  line(row) {
    const names = (field, values) => {
      const buttons = values.map((value) => {
        const onclick = () => this.filters.toggle(field, value);
        return element("button", { onclick, ariaPressed: value === this.filters[field] }, value);
      });
      return element("td", { className: `name ${field}` }, element("div", {}, ...buttons));
    };
    return element(
      "tr",
      {},
      ...(row.segment === null ? [] : [names("segment", [row.segment])]),
      ...row.sides.map((side) => names("item", side)),
      ...row.texts.map((text, place) => element("td", { title: $("measure").options[place].text }, text)),
    );
  }
}
