// The result that the page holds: rows, best first, and what is known of their columns.

async function unpacked(id) {
  const bytes = Uint8Array.from(atob($(id).textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const result = await unpacked("packed-data");
result.rows.forEach((row, index) => {
  row.index = index;
  row.items = row.sides.flat();
  row.words = folded([row.segment ?? "", ...row.items].join("\n"));
});

// A column of counts, measures or amounts.
class Figure {
  constructor(description, place) {
    Object.assign(this, description, { place });
  }

  // JSON has no infinity, so that comes as text. An empty cell is NaN, which passes no bound.
  of = (row) => Number(row.values[this.place] ?? NaN);
  text = (row) => row.texts[this.place];

  // A value as the reader types it, and back. Rounding undoes the error of the scaling.
  typed = (value, digits = 12) => Number((this.percent ? value * 100 : value).toPrecision(digits));
  meant = (typed) => Number((this.percent ? typed / 100 : typed).toPrecision(12));
  said = (typed) => `${typed}${this.percent ? "%" : ""}`;
}

const figures = new Map(result.figures.map((description, place) => [description.key, new Figure(description, place)]));
const strength = figures.get(result.strength);

const spelled = (row, arrow = " → ") => row.sides.map((side) => side.join(" + ")).join(arrow);

// A row in a few lines, for a tooltip or a screen reader.
function described(row) {
  const leading = [...figures.values()].filter((figure) => figure.leading);
  const lines = [spelled(row), row.segment, ...leading.map((figure) => `${figure.heading} ${figure.text(row)}`)];
  return lines.filter(Boolean).join("\n");
}
