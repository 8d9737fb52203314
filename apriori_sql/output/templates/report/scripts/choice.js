// What the reader has chosen. It is kept in the address, so it outlives a reload and can be linked to.

class Choice extends EventTarget {
  #state;

  constructor() {
    super();
    this.#state = new URLSearchParams(location.hash.slice(1));
    addEventListener("hashchange", () => this.#become(new URLSearchParams(location.hash.slice(1))));
  }

  get(key) {
    return this.#state.get(key) ?? "";
  }

  all(key) {
    return this.#state.getAll(key);
  }

  // Each value is a text, or a list of them. An empty one is no choice.
  set(changes) {
    const state = new URLSearchParams(this.#state);
    for (const [key, values] of Object.entries(changes)) {
      state.delete(key);
      for (const value of [values].flat()) if (value !== "") state.append(key, value);
    }
    if (!state.has("item")) state.delete("side");
    this.#become(state);
    try {
      history.replaceState(null, "", `#${state}`);
    } catch {
      // A preview in a sandboxed frame has no address of its own.
    }
  }

  clear() {
    this.set(Object.fromEntries(this.conditions.map(({ key }) => [key, ""])));
  }

  toggleItem(item) {
    this.set({ item: item === this.get("item") ? "" : item, side: result.side });
  }

  toggleSegment(segment) {
    const chosen = new Set(this.all("segment"));
    if (!chosen.delete(segment)) chosen.add(segment);
    this.set({ segment: [...chosen] });
  }

  // What a row must meet: each with its `key` in the address, its `text`, and the test `holds`.
  get conditions() {
    const bounds = [...figures.values()].map((figure) => bound(figure, parseFloat(this.get(figure.key))));
    return [this.#search(), this.#item(), this.#segments(), ...bounds, this.#area()].filter(Boolean);
  }

  // The rows that meet the conditions, or all but the one with this key.
  rows(but = null) {
    const conditions = this.conditions.filter(({ key }) => key !== but);
    return result.rows.filter((row) => conditions.every(({ holds }) => holds(row)));
  }

  #become(state) {
    this.#state = state;
    this.dispatchEvent(new Event("change"));
  }

  #search() {
    // People type lists as the page writes them.
    const words = folded(this.get("search")).split(/[\s,;+→]+/).filter((word) => word && word !== "and");
    const holds = (row) => words.every((word) => row.words.includes(word));
    return words.length && { key: "search", text: `Mentions “${this.get("search").trim()}”`, holds };
  }

  #item() {
    const item = this.get("item");
    const side = result.sides.findIndex(({ key }) => key === this.get("side"));
    const holds = (row) => (row.sides[side] ?? row.items).includes(item);
    return item && { key: "item", text: `${result.sides[side]?.heading ?? "With"} ${item}`, holds };
  }

  #segments() {
    const chosen = this.all("segment");
    const holds = (row) => chosen.includes(row.segment);
    return chosen.length && { key: "segment", text: `${result.by}: ${chosen.join(" or ")}`, holds };
  }

  // A part of the scatter: the least and the most, across and then up.
  #area() {
    const ends = this.all("area").map(Number);
    if (ends.filter(Number.isFinite).length !== 4 || !result.axes.length) return null;
    const ranges = result.axes.map((key, at) => [figures.get(key), ends[2 * at], ends[2 * at + 1]]);
    const said = ([figure, ...both]) => `${figure.heading} ${both.map(figure.said).join(" to ")}`;
    const limits = ranges.map(([figure, least, most]) => [figure, figure.meant(least), figure.meant(most)]);
    const holds = (row) => limits.every(([figure, least, most]) => least <= figure.of(row) && figure.of(row) <= most);
    return { key: "area", text: ranges.map(said).join(", "), holds };
  }
}

function bound(figure, typed) {
  if (Number.isNaN(typed)) return null;
  const limit = figure.meant(typed);
  return {
    key: figure.key,
    text: `${figure.heading} ${figure.upper ? "≤" : "≥"} ${figure.said(typed)}`,
    holds: (row) => (figure.upper ? figure.of(row) <= limit : figure.of(row) >= limit),
  };
}

const choice = new Choice();
