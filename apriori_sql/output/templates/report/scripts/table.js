// The table: sorted, a page at a time, and saved as a file.

const PAGE_ROWS = 10;
const PAPER_ROWS = 50;

function table() {
  const headings = [...$("rows").tHead.rows[0].cells];
  let [sorted, start, length] = [[], 0, PAGE_ROWS];

  for (const heading of headings) {
    const { key } = heading.dataset;
    const first = figures.get(key)?.upper === false ? "descending" : "ascending";
    const second = first === "ascending" ? "descending" : "ascending";
    heading.onclick = () => choice.set({ sort: key, order: heading.ariaSort === first ? second : first });
  }
  $("previous").onclick = () => start > 0 && turn(start - length);
  $("next").onclick = () => start + length < sorted.length && turn(start + length);
  $("save").onclick = () => save(sorted);

  function turn(to) {
    start = to;
    const page = sorted.slice(start, start + length);
    const end = start + page.length;
    $("rows").tBodies[0].replaceChildren(...page.map(line));
    $("range").textContent = page.length
      ? `${number(start + 1)} to ${number(end)} of ${number(sorted.length)}`
      : `No ${result.kind} match.`;
    // A button that is really disabled would lose the focus.
    $("previous").ariaDisabled = start === 0;
    $("next").ariaDisabled = end === sorted.length;
  }

  let shown = null;
  return (rows, { paper }) => {
    const [key, order] = [choice.get("sort"), choice.get("order")];
    for (const heading of headings) heading.ariaSort = heading.dataset.key === key ? order : null;
    sorted = rows.toSorted(ordering(key, order === "ascending" ? 1 : -1));
    length = paper ? PAPER_ROWS : PAGE_ROWS;
    // Only a new choice turns back to the first page. A new width does not.
    turn(rows === shown && !paper ? start : 0);
    shown = rows;
    $("save").hidden = !rows.length;
    $("save").textContent = `Save ${counted(rows.length, result.kind)} as CSV`;
  };
}

// By no column, rows stay best first.
function ordering(key, sign) {
  const figure = figures.get(key);
  const side = result.sides.findIndex((column) => column.key === key);
  const name = (row) => (key === "segment" ? row.segment : row.sides[side]?.join(", ")) ?? "";
  const empty = (row) => Number.isNaN(figure.of(row));
  if (figure) return (a, b) => empty(a) - empty(b) || sign * (figure.of(a) - figure.of(b)) || 0;
  return key ? (a, b) => sign * alphabetical(name(a), name(b)) : () => 0;
}

function line(row) {
  const names = (key, values, toggle) => {
    const tags = values.map((value) => {
      const ariaPressed = choice.all(key).includes(value);
      return button(`${key} ${value}`, () => toggle(value), { className: "tag", ariaPressed }, value);
    });
    return element("td", { className: `name ${key}` }, element("div", {}, ...tags));
  };
  const cell = (figure) => element("td", { title: figure.heading, className: figure.leading ? "" : "minor" }, figure.text(row));
  return element(
    "tr",
    {},
    ...(row.segment === null ? [] : [names("segment", [row.segment], (name) => choice.toggleSegment(name))]),
    ...row.sides.map((side) => names("item", side, (name) => choice.toggleItem(name))),
    ...[...figures.values()].map(cell),
  );
}
