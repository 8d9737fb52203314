// The network: a dot for each row, tied to its items.

// As print.css has it. Smaller, the network shares a sheet of paper with the other pictures.
const PAPER_ZOOM = 0.75;

pictures.network = (rows, room) => {
  const width = room.paper ? room.width / PAPER_ZOOM : room.width;
  const graph = graphOf(rows, width);
  if (!graph.rows.length) return {};
  const tags = graph.items.map((item) => itemMark(item, { className: "tag" }, element("span", {}, item)));
  const frame = element("div", { className: "frame" }, ...tags);
  // A name's size is known only on the page.
  $("network").querySelector(".picture").replaceChildren(frame);
  const layout = layoutOf(graph, tags.map((tag) => [tag.offsetWidth, tag.offsetHeight]), width);

  const shades = shading(graph.rows);
  const baskets = figures.get("count").of;
  const most = Math.max(...graph.rows.map(baskets));
  const dots = graph.rows.map((row) => {
    const style = `--size: ${10 + 12 * Math.sqrt(baskets(row) / most)}px; --shade: ${shades.colour(shades.step(row))}`;
    return rowMark(row, { className: "dot", style });
  });
  const links = layout.links.map(({ x, y, arrow }) =>
    shape("line", { x1: x[0], y1: y[0], x2: x[1], y2: y[1], class: arrow ? "arrow" : "" }),
  );
  const places = [...layout.items, ...layout.dots];
  [...tags, ...dots].forEach((mark, at) => {
    Object.assign(mark.style, { left: percent(places[at].x / width), top: `${places[at].y}px` });
    // Under the pointer or the focus, a mark's own rows stand out.
    const own = layout.links.filter(({ row, item }) => item === at || row === at - tags.length).map(({ row }) => row);
    const lit = layout.links.flatMap(({ row, item }, link) => (own.includes(row) ? [links[link], dots[row], tags[item]] : []));
    const light = (on) => () => lit.forEach((part) => part.classList.toggle("lit", on));
    Object.assign(mark, { onpointerenter: light(true), onfocus: light(true), onpointerleave: light(false), onblur: light(false) });
  });
  const head = shape("path", { d: "M0 0L8 3.5L0 7z" });
  const marker = shape("marker", { id: "arrow", markerWidth: 8, markerHeight: 7, refX: 8, refY: 3.5, orient: "auto" }, head);
  frame.prepend(shape("svg", { viewBox: `0 0 ${width} ${layout.height}`, preserveAspectRatio: "none" }, marker, ...links));
  frame.append(...dots);
  frame.style.height = `${layout.height}px`;
  return { drawn: [frame, shades.key], note: partly(dots.length, graph.of, "chosen for strength and variety") };
};
