// Two pictures that are tables of shaded cells. Each has as many columns as the width allows.

const COMPARED_ROWS = 12;
// In pixels. Over a narrow cell, the name stands on end.
const [NARROW_CELL, WIDE_CELL] = [34, 60];

// The names on the left get what width the cells leave.
function grid(columns, lines, cellWidth) {
  const heading = (scope, [name, more]) => {
    // A browser breaks lines at hyphens, but not at slashes.
    const parts = name.split(/(?<=\/)/).flatMap((part) => [part, element("wbr", {})]);
    const lines = [element("span", {}, ...parts), element("small", {}, more ?? "")];
    return element("th", { scope, title: name }, element("div", {}, ...lines));
  };
  const line = ([name, cells]) => element("tr", {}, heading("row", name), ...cells.map((cell) => element("td", {}, cell)));
  return element(
    "table",
    { className: cellWidth > NARROW_CELL ? "grid" : "grid upright", style: `--columns: ${columns.length}; --cell: ${cellWidth}px` },
    element("thead", {}, element("tr", {}, element("td", {}), ...columns.map((name) => heading("col", name)))),
    element("tbody", {}, ...lines.map(line)),
  );
}

pictures.matrix = (rows, { width }) => {
  const room = Math.max(width * 0.64, width - 290);
  const { columns, lines, drawn, of } = matrixOf(rows, Math.min(Math.floor(room / NARROW_CELL), 12));
  if (!drawn) return {};
  const shades = shading(lines.flatMap((line) => line.rows).filter(Boolean));
  const cell = (row) => (row ? rowMark(row, { style: shades.style(row) }, strength.text(row)) : "");
  const table = grid(
    columns.map((items) => [items.join(" + ")]),
    lines.map((line) => [[line.items.join(" + "), line.segment], line.rows.map(cell)]),
    room < WIDE_CELL * columns.length ? NARROW_CELL : Math.min(room / columns.length, 80),
  );
  return { drawn: [table, shades.key], note: partly(drawn, of, "in the fullest rows and columns") };
};

// The matching rows, each beside the same row in other segments, whether or not it matches there.
pictures.beside = (rows, { width }) => {
  const chosen = choice.all("segment");
  const wanted = result.segments
    .filter(({ name }) => chosen.length < 2 || chosen.includes(name))
    .toSorted((a, b) => chosen.includes(b.name) - chosen.includes(a.name));
  const room = width * 0.56;
  const segments = wanted.slice(0, Math.floor(room / WIDE_CELL));
  const identity = (row) => JSON.stringify(row.sides);
  const twins = Map.groupBy(result.rows.filter((row) => segments.some(({ name }) => name === row.segment)), identity);
  const found = [...new Set(rows.map(identity))].map((key) => twins.get(key)).filter(Boolean);
  // Segments take turns, or the one with the strongest rows would fill the table.
  const compared = [...Map.groupBy(found, (same) => same.map((row) => row.segment).sort().join("\n")).values()]
    .flatMap((group) => group.map((same, turn) => ({ same, turn })))
    .sort((a, b) => b.same.length - a.same.length || a.turn - b.turn)
    .slice(0, COMPARED_ROWS)
    .map(({ same }) => same);

  const shades = compared.length && shading(compared.flat());
  const second = figures.get(result.beside);
  const cell = (row) =>
    row ? rowMark(row, { style: shades.style(row) }, second.text(row), element("small", {}, `${strength.heading} ${strength.text(row)}`)) : "–";
  const lines = compared.map((same) => [
    [spelled(same[0], "\n→ ")],
    segments.map(({ name }) => cell(same.find((row) => row.segment === name))),
  ]);
  const item = choice.get("item");
  if (item) {
    const share = ({ name }) => result.frequencies.find((found) => found.segment === name && found.item === item)?.share;
    lines.unshift([[`Baskets with ${item}`], segments.map((segment) => share(segment) ?? "–")]);
  }
  const notes = [
    partly(compared.length, found.length, "those in the most segments first"),
    segments.length < wanted.length ? `There is room for ${segments.length} segments: choose which above.` : "",
  ];
  const columns = segments.map(({ name, baskets }) => [name, counted(baskets, "baskets")]);
  const table = grid(columns, lines, Math.min(room / columns.length, 110));
  return { drawn: lines.length && columns.length ? [table] : [], note: notes.join(" ") };
};
