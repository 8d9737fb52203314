// The figures come ready-made, with a mark for every row. Here they are narrowed and drawn.

const PLOTLY_CONFIG = { responsive: true, displayModeBar: false, doubleClick: false, showTips: false };
const CHOSEN = "#f3c98b";
const FADED = 0.18;

// A figure of one trace, with only the marks that pass.
function narrowed({ data: [trace], layout }, passes) {
  const places = [...trace.customdata.keys()].filter(passes);
  const cut = (part) =>
    Object.fromEntries(
      Object.entries(part).map(([key, value]) => [key, Array.isArray(value) ? places.map((at) => value[at]) : value]),
    );
  const kept = cut(trace);
  if (trace.marker) kept.marker = cut(trace.marker);
  return { data: [kept], layout: structuredClone(layout) };
}

class Charts {
  constructor(data, filters) {
    Object.assign(this, { data, filters });
  }

  async show() {
    const turn = (this.turn = Symbol());
    for (const id of ["scatter", "items", "network", "matrix"]) {
      // Let the browser paint and take keys between charts, and give way to a newer choice.
      await new Promise((resume) => setTimeout(resume));
      if (turn !== this.turn) return;
      const chart = $(id);
      if (chart.closest("[hidden]")) continue;
      const rows = this.filters.rows(id);
      const figure = this[id](new Set(rows.map((row) => row.index)), rows);
      const empty = !figure?.data.at(-1).x.length;
      chart.classList.toggle("empty", empty);
      if (empty) continue;
      const isNew = !chart.data;
      chart.style.height = `${figure.layout.height}px`;
      await Plotly.react(chart, figure.data, figure.layout, PLOTLY_CONFIG);
      if (isNew) this.listen(id);
      const frame = chart.parentElement;
      if (id === "network") frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
    }
    document.body.ariaBusy = false;
  }

  listen(id) {
    const { filters, data } = this;
    const indexes = (event) => event.points.map((point) => point.customdata).filter(Number.isInteger);
    $(id).on("plotly_click", (event) => {
      if (id === "items") filters.toggle("item", data.frequencies[indexes(event)[0]][1]);
      else filters.pick(id, indexes(event).slice(0, 1));
    });
    $(id).on("plotly_selected", (event) => event?.range && filters.pick(id, indexes(event)));
    $(id).on("plotly_clickannotation", ({ annotation }) => filters.toggle("item", annotation.name));
  }

  scatter(matching) {
    const all = this.data.scatter.data[0].customdata;
    const figure = narrowed(this.data.scatter, (at) => matching.has(all[at]));
    const [points] = figure.data;
    const picked = this.filters.picked;
    if (picked?.chart === "scatter") {
      points.selectedpoints = [...points.customdata.keys()].filter((at) => picked.rows.has(points.customdata[at]));
    }
    // On a phone, a drag must scroll the page.
    if (matchMedia("(pointer: coarse)").matches) figure.layout.dragmode = false;
    return figure;
  }

  items(_, rows) {
    const { filters, data } = this;
    const key = (segment, item) => `${segment}\n${item}`;
    const mentioned = new Set(rows.flatMap((row) => row.sides.flat().map((item) => key(row.segment, item))));
    let room = data.room.bars;
    const figure = narrowed(data.items, (at) => {
      const [segment, item] = data.frequencies[at];
      if (filters.segment && segment !== filters.segment) return false;
      return (!filters.narrowed || item === filters.item || mentioned.has(key(segment, item))) && room-- > 0;
    });
    const [bars] = figure.data;
    figure.layout.xaxis.range = [0, Math.max(...bars.x)];
    bars.marker.color = bars.customdata.map((at) =>
      data.frequencies[at][1] === filters.item ? CHOSEN : bars.marker.color,
    );
    return figure;
  }

  matrix(matching) {
    const { width, height } = this.data.room;
    const cells = this.data.matrix.data[0];
    const [columns, rows] = [new Set(), new Set()];
    const fits = (taken, key, room) => taken.has(key) || taken.size < room;
    let candidates = 0;
    // The cells come in the order in which they deserve room.
    const figure = narrowed(this.data.matrix, (at) => {
      if (!matching.has(cells.customdata[at])) return false;
      candidates++;
      if (!fits(columns, cells.x[at], width) || !fits(rows, cells.y[at], height)) return false;
      return columns.add(cells.x[at]) && rows.add(cells.y[at]);
    });
    const { layout } = figure;
    layout.xaxis.categoryarray = layout.xaxis.categoryarray.filter((key) => columns.has(key));
    layout.height = Math.max(110 + 40 * rows.size, 200);
    $("matrix").style.minWidth = `${280 + 72 * columns.size}px`;
    $("matrix").style.maxWidth = `${420 + 110 * columns.size}px`;
    const drawn = figure.data[0].x.length;
    $("matrix-note").textContent =
      drawn < candidates ? `The fullest rows and columns are drawn: ${drawn} of ${number(candidates)} cells.` : "";
    return figure;
  }

  // Networks are laid out beforehand. Take the one made for this choice, or that shows most of it.
  network(matching) {
    const { filters, data } = this;
    const hits = (network) => network.data.at(-1).customdata.filter((index) => matching.has(index)).length;
    const merit = (network) => {
      const size = network.data.length - 1;
      const madeForIt = network.focus === filters.item && (!filters.segment || network.segment === filters.segment);
      const whole = hits(network) === size;
      return hits(network) && (madeForIt && whole ? Infinity : hits(network) * (madeForIt ? 1.5 : 1));
    };
    const best = data.networks.reduce((a, b) => (merit(b) > merit(a) ? b : a));
    $("network-note").textContent =
      hits(best) && hits(best) < matching.size
        ? `Drawn: ${hits(best)} of ${number(matching.size)}, chosen for strength and variety.`
        : "";
    if (!hits(best)) return null;

    const figure = structuredClone(best);
    const dots = figure.data.at(-1);
    const picked = filters.picked?.chart === "network" ? filters.picked.rows : matching;
    const opacity = (index) => (picked.has(index) ? 1 : FADED);
    const lit = new Set(dots.customdata.filter((at) => picked.has(at)).flatMap((at) => data.rows[at].sides.flat()));
    dots.marker.opacity = dots.customdata.map(opacity);
    for (const links of figure.data.slice(0, -1)) links.opacity = opacity(links.meta);
    for (const tag of figure.layout.annotations) {
      tag.opacity = lit.has(tag.name) ? 1 : 0.4;
      if (tag.name === filters.item) tag.bgcolor = CHOSEN;
    }
    $("network").style.minWidth = `${figure.layout.meta.width}px`;
    return figure;
  }
}
