// What the reader has chosen, and which rows match it. Names only ever become text nodes.

const $ = (id) => document.getElementById(id);
const number = (n) => n.toLocaleString("en");
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const alphabetical = new Intl.Collator(undefined, { numeric: true }).compare;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

class Filters {
  // By measure, the bound typed for it.
  bounds = new Map();
  // The indexes of the rows chosen in a chart, and that chart's id.
  picked = null;

  constructor(data, changed) {
    Object.assign(this, { data, changed });
    data.rows.forEach((row, index) => {
      row.index = index;
      row.words = folded([row.segment ?? "", ...row.sides.flat()].join("\n"));
    });
    const mentioned = data.rows.flatMap((row) => row.sides.flat());
    const items = new Set([...mentioned, ...data.frequencies.map(([, item]) => item)]);
    for (const item of [...items].sort(alphabetical)) $("item").add(new Option(item, item));
    for (const segment of data.segments) $("segment").add(new Option(segment, segment));

    $("filters").onsubmit = (event) => event.preventDefault();
    $("filters").oninput = ({ target }) => {
      if (target.id === "measure") return this.showBound();
      if (target.id === "bound") this.bound($("measure").value, target.valueAsNumber);
      this.change();
    };
    $("filters").onreset = () => {
      this.bounds.clear();
      // The fields are cleared after this event.
      setTimeout(() => (this.showBound(), this.change()));
    };
    this.showBound();
  }

  get item() { return $("item").value || null; }
  get segment() { return $("segment").value || null; }
  get words() { return folded($("search").value).split(/\s+/).filter(Boolean); }
  get narrowed() { return Boolean(this.item || this.words.length || this.bounds.size || this.picked); }

  change(picked = null) {
    this.picked = picked;
    this.changed();
  }

  toggle(field, value) {
    $(field).value = $(field).value === value ? "" : value;
    this.change();
  }

  pick(chart, indexes) {
    const again = indexes.length === 1 && this.picked?.rows.size === 1 && this.picked.rows.has(indexes[0]);
    this.change(indexes.length && !again ? { chart, rows: new Set(indexes) } : null);
  }

  bound(measure, typed) {
    if (Number.isNaN(typed)) return this.bounds.delete(measure);
    const { percent, upper } = scaleOf(measure);
    const limit = Number((percent ? typed / 100 : typed).toPrecision(12));
    const place = this.data.columns.indexOf(measure);
    this.bounds.set(measure, {
      typed,
      text: `${$("measure").options[place].text} ${upper ? "≤" : "≥"} ${typed}${percent ? "%" : ""}`,
      holds: ({ values }) => values[place] !== null && (upper ? values[place] <= limit : values[place] >= limit),
    });
  }

  showBound() {
    const { percent, upper } = scaleOf($("measure").value);
    $("bound-name").textContent = (upper ? "At most" : "At least") + (percent ? " (%)" : "");
    $("bound").value = this.bounds.get($("measure").value)?.typed ?? "";
  }

  // The chart that a row was picked in keeps its other marks, so that one can pick again.
  rows(chart = null) {
    const { item, segment, words } = this;
    const side = $("side").value;
    const bounds = [...this.bounds.values()];
    const picked = this.picked?.chart === chart ? null : this.picked?.rows;
    return this.data.rows.filter(
      (row) =>
        (!segment || row.segment === segment) &&
        (!item || (side ? row.sides[side] : row.sides.flat()).includes(item)) &&
        (!picked || picked.has(row.index)) &&
        words.every((word) => row.words.includes(word)) &&
        bounds.every((bound) => bound.holds(row)),
    );
  }

  show() {
    const { rows, kind, total } = this.data;
    const narrowed = this.narrowed || this.segment;
    const all = `${number(rows.length)} ${rows.length === 1 ? kind.slice(0, -1) : kind}`;
    $("matching").textContent =
      (narrowed ? `${number(this.rows().length)} of ` : "") + all + (total > rows.length ? " on this page" : "");
    const chip = (text, onclick) => element("button", { type: "button", title: "Remove", onclick }, text);
    const chips = [...this.bounds].map(([measure, { text }]) =>
      chip(text, () => (this.bounds.delete(measure), this.showBound(), this.change())),
    );
    if (this.picked) chips.push(chip(`Chosen in the ${this.picked.chart}`, () => this.change()));
    $("chosen").replaceChildren(...chips);
    $("clear").hidden = !narrowed;
    $("side").disabled = !this.item;
  }
}

function scaleOf(measure) {
  return { percent: /support$|confidence/.test(measure), upper: measure === "p_value" };
}
