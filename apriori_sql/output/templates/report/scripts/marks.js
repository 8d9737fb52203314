// What the pictures share: shades, and the sheet that shows the rows behind a mark.

const SHEET_ROWS = 20;
const SHADES = 13;

// Each picture, by the id of its figure. It takes the matching rows and gives `{ drawn, note }`.
const pictures = {};

// Shades from the weakest of these rows to the strongest, and their key.
function shading(rows) {
  const sorted = rows.toSorted((a, b) => strength.of(a) - strength.of(b));
  const ends = [sorted[0], sorted.at(-1)];
  // By logarithm, or a few very strong rows would leave all the others pale.
  const [least, most] = ends.map((row) => Math.log(strength.of(row)));
  const step = (row) => Math.round((SHADES - 1) * (most > least ? (Math.log(strength.of(row)) - least) / (most - least) : 0.5));
  const colour = (at) => {
    const place = (at / (SHADES - 1)) * (result.shades.length - 1);
    const [from, to] = [Math.floor(place), Math.ceil(place)].map((stop) => result.shades[stop]);
    return `color-mix(in srgb, ${from}, ${to} ${percent(place % 1)})`;
  };
  const strip = element("i", { style: `background: linear-gradient(90deg, ${result.shades})` });
  return {
    step,
    colour,
    style: (row) => `background: ${colour(step(row))}; color: ${step(row) > SHADES * 0.6 ? "white" : "inherit"};`,
    key: element("p", { className: "key" }, `${strength.heading} ${strength.text(ends[0])}`, strip, strength.text(ends[1])),
  };
}

// Over the page, so that the answer to a tap is on the screen wherever the table is.
function showSheet(rows, title = counted(rows.length, result.kind)) {
  $("sheet-title").textContent = title + (rows.length > SHEET_ROWS ? `: the best ${SHEET_ROWS}` : "");
  $("sheet-rows").replaceChildren(...rows.slice(0, SHEET_ROWS).map(line));
  $("sheet").togglePopover(true);
  $("sheet").scrollTop = 0;
  if (document.activeElement.matches("button")) reveal(document.activeElement);
}

function rowMark(row, properties, ...children) {
  return button(`row ${row.index}`, () => showSheet([row]), { title: described(row), ...properties }, ...children);
}

// It chooses its item, or lets it go again.
function itemMark(item, properties, ...children) {
  const onclick = () => {
    choice.toggleItem(item);
    const rows = choice.rows();
    if (choice.get("item") && result.total) showSheet(rows, `${counted(rows.length, result.kind)} with ${item}`);
  };
  const ariaPressed = item === choice.get("item");
  return button(`item ${item}`, onclick, { title: item, ariaPressed, ...properties }, ...children);
}

const partly = (drawn, of, why) => (drawn < of ? `Drawn: ${number(drawn)} of ${number(of)}, ${why}.` : "");
