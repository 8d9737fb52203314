// For each of the best rows, a line from one figure to another, and a dot at a third.

const SPAN_ROWS = 20;

pictures.spans = (rows) => {
  const drawn = rows.slice(0, SPAN_ROWS);
  const [start, end, dot] = result.span.map((key) => figures.get(key));
  const most = Math.max(...drawn.flatMap((row) => [start.of(row), end.of(row)])) || 1;
  const span = (row) => {
    const [from, to, at] = [start, end, dot].map((figure) => figure.of(row) / most);
    const said = dot === end ? `${start.text(row)} → ${end.text(row)}` : `${dot.text(row)} (${start.text(row)} to ${end.text(row)})`;
    return rowMark(
      row,
      { className: to < from ? "span falls" : "span" },
      element("span", {}, spelled(row), " ", element("small", {}, row.segment ?? "")),
      element(
        "i",
        {},
        element("i", { style: `left: ${percent(Math.min(from, to))}; width: ${percent(Math.abs(to - from))}` }),
        element("b", { style: `left: ${percent(at)}` }),
      ),
      element("em", {}, said),
    );
  };
  return { drawn: drawn.map(span), note: partly(drawn.length, rows.length, "the best first") };
};
