// The commonest items: of the matching rows, once the choice is of more than segments.

pictures.items = (rows) => {
  const segments = choice.all("segment");
  const narrowed = choice.conditions.some(({ key }) => key !== "segment");
  const mentioned = new Set(narrowed ? rows.flatMap((row) => row.items.map((item) => `${row.segment}\n${item}`)) : []);
  const found = result.frequencies
    .filter(({ segment }) => !segments.length || segments.includes(segment))
    .filter(({ segment, item }) => !narrowed || item === choice.get("item") || mentioned.has(`${segment}\n${item}`))
    .slice(0, result.bars);
  const bar = ({ segment, item, count, share }) =>
    itemMark(
      item,
      { className: "bar", style: `--share: ${percent(count / found[0].count)}` },
      element("span", {}, item),
      element("small", {}, segment ?? ""),
      element("b", {}, number(count)),
      element("b", {}, share),
    );
  return { drawn: found.map(bar) };
};
