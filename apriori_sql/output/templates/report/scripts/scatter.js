// The scatter. All of it is placed by shares of its frame, so it fits any width as it is.

// How near to a point a click or a finger must come, and how far a drag must go, in pixels.
const REACH = 22;
const DRAG = 6;

// Scales span every row, so that a point keeps its place and shade when the choice narrows.
pictures.scatter = (rows) => {
  const [across, up] = result.axes.map((key) => scaleOf(figures.get(key)));
  const shades = shading(result.rows);
  const spot = (row) => [across.place(across.figure.of(row)), 1 - up.place(up.figure.of(row))];
  // One path for each shade is quick with any number of points: a point is a line with round ends.
  const points = (some, stroke, width) => {
    const moves = new Set(some.map((row) => `M${spot(row).map((share) => Math.round(share * 1000))}h.01`));
    return shape("path", { d: [...moves].join(""), style: `stroke: ${stroke}; stroke-width: ${width}px` });
  };
  const size = rows.length < 300 ? 11 : 7;
  const byShade = [...Map.groupBy(rows, shades.step)].sort(([a], [b]) => a - b);
  const area = element("div", { className: "area", hidden: true });
  const frame = element(
    "div",
    { className: "frame" },
    ...across.ticks.map(([share, text]) => element("span", { className: "across", style: `left: ${percent(share)}` }, text)),
    ...up.ticks.map(([share, text]) => element("span", { className: "up", style: `bottom: ${percent(share)}` }, text)),
    shape(
      "svg",
      { viewBox: "0 0 1000 1000", preserveAspectRatio: "none" },
      points(rows.length < result.rows.length ? result.rows : [], "var(--line)", 5),
      ...byShade.map(([step, some]) => points(some, shades.colour(step), size)),
    ),
    area,
  );

  const outline = ([left, top], [right, bottom]) => {
    const edges = [Math.min(top, bottom), 1 - Math.max(left, right), 1 - Math.max(top, bottom), Math.min(left, right)];
    area.style.inset = edges.map((share) => percent(Math.max(share, 0))).join(" ");
    area.hidden = false;
  };
  const chosen = choice.all("area").map(Number);
  if (chosen.length === 4) {
    const corner = (x, y) => [across.place(across.figure.meant(x)), 1 - up.place(up.figure.meant(y))];
    outline(corner(chosen[0], chosen[2]), corner(chosen[1], chosen[3]));
  }

  const pointer = ({ clientX, clientY }) => {
    const { left, top, width, height } = frame.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  };
  const spots = rows.map(spot);
  // The rows at the nearest point. Several may share it.
  const under = (event) => {
    const [[x, y], { clientWidth, clientHeight }] = [pointer(event), frame];
    const gaps = spots.map(([left, top]) => Math.hypot((left - x) * clientWidth, (top - y) * clientHeight));
    const nearest = Math.min(REACH, ...gaps);
    return rows.filter((_, at) => gaps[at] === nearest);
  };
  let pressed = null;
  // A finger's drag scrolls the page.
  const dragged = (event) =>
    pressed && pressed.pointerType !== "touch" && Math.hypot(event.x - pressed.x, event.y - pressed.y) > DRAG;
  frame.onpointerdown = (event) => frame.setPointerCapture((pressed = event).pointerId);
  frame.onpointermove = (event) => {
    if (event.buttons && dragged(event)) outline(pointer(pressed), pointer(event));
    else frame.title = under(event).slice(0, 1).map(described);
  };
  frame.onclick = (event) => {
    if (!dragged(event)) return under(event).length && showSheet(under(event));
    const [[left, top], [right, bottom]] = [pointer(pressed), pointer(event)];
    choice.set({ area: [...across.range(left, right), ...up.range(1 - top, 1 - bottom)] });
  };
  const title = (scale, className) => element("p", { className }, scale.figure.title);
  return { drawn: [title(up, "axis"), frame, title(across, "axis across"), shades.key] };
};

// Between a figure's values and shares of an axis.
function scaleOf(figure) {
  const values = result.rows.map(figure.of);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  // Supports crowd just above the threshold, so a wide range of them is drawn by logarithm.
  const wide = figure.key === "support" && most >= 8 * least;
  const [bend, unbend] = wide ? [Math.log, Math.exp] : [Number, Number];
  const margin = (bend(most) - bend(least) || most) / 25;
  const [start, span] = [bend(least) - margin, bend(most) - bend(least) + 2 * margin];
  const place = (value) => (bend(value) - start) / span;
  const value = (share) => unbend(start + span * Math.min(Math.max(share, 0), 1));

  const round = (steps) => Array.from({ length: 16 }, (_, power) => steps.map((step) => step * 10 ** (power - 12))).flat();
  const step = round([1, 2, 5]).find((size) => size >= Math.max(span / 6, values.every(Number.isInteger) ? 1 : 0));
  const ticks = wide
    ? round(most < 100 * least ? [1, 2, 5] : [1])
    : Array.from({ length: 8 }, (_, at) => (Math.ceil(start / step) + at) * step);
  return {
    figure,
    place,
    range: (...shares) => shares.map((share) => figure.typed(value(share), 3)).sort((a, b) => a - b),
    ticks: ticks.map((tick) => [place(tick), figure.said(figure.typed(tick))]).filter(([share]) => 0 <= share && share <= 1),
  };
}
