// The filter bar: the fields, the choice in words, and a way out when nothing matches.

function controls() {
  const items = new Set([...result.rows.flatMap((row) => row.items), ...result.frequencies.map(({ item }) => item)]);
  for (const item of [...items].sort(alphabetical)) $("item").add(new Option(item, item));
  for (const { name } of result.segments) {
    const onclick = () => choice.toggleSegment(name);
    $("segments").append(button(name, onclick, { className: "tag" }, name));
  }
  for (const id of ["search", "side"]) $(id).oninput = () => choice.set({ [id]: $(id).value });
  $("item").oninput = () => choice.set({ item: $("item").value, side: choice.get("item") ? choice.get("side") : result.side });
  $("bound").oninput = () => choice.set({ [$("measure").value]: $("bound").value });
  $("measure").oninput = showBound;
  $("clear").onclick = () => choice.clear();

  function showBound() {
    const { key, upper, percent } = figures.get($("measure").value);
    $("bound-name").textContent = (upper ? "At most" : "At least") + (percent ? " (%)" : "");
    fill($("bound"), choice.get(key));
  }

  // Writing the same value again would wipe a number half typed.
  function fill(field, value) {
    if (field.value !== value) field.value = value;
  }

  return (rows) => {
    const { conditions } = choice;
    for (const id of ["search", "item", "side"]) fill($(id), choice.get(id));
    showBound();
    $("side").disabled = !choice.get("item");
    for (const tag of $("segments").querySelectorAll("button")) tag.ariaPressed = choice.all("segment").includes(tag.value);
    $("matching").textContent =
      (conditions.length ? `${number(rows.length)} of ` : "") +
      counted(result.rows.length, result.kind) +
      (result.total > result.rows.length ? " on this page" : "");
    $("chosen").replaceChildren(
      ...conditions.map(({ key, text }) => button("chip", () => choice.set({ [key]: "" }), { title: "Remove" }, text)),
    );
    $("clear").hidden = !conditions.length;
    $("ways-out").replaceChildren(...(rows.length ? [] : conditions.flatMap(wayOut)));
  };
}

// A button that loosens this condition until something matches, if that can be done.
function wayOut({ key, text }) {
  const others = choice.rows(key);
  const figure = figures.get(key);
  const typed = figure && reachable(figure, others);
  const looser = figure && bound(figure, typed);
  const found = looser ? others.filter(looser.holds) : others;
  const said = `${looser ? looser.text : `Dropping “${text}”`} gives ${counted(found.length, result.kind)}`;
  return found.length ? [button("way out", () => choice.set({ [key]: looser ? typed : "" }), {}, said)] : [];
}

// The strictest bound of two digits that one of these rows meets.
function reachable(figure, rows) {
  const values = rows.map(figure.of).filter(Number.isFinite);
  const best = figure.typed((figure.upper ? Math.min : Math.max)(...values));
  const unit = 10 ** (Math.floor(Math.log10(Math.abs(best) || 1)) - 1);
  return Number(((figure.upper ? Math.ceil : Math.floor)(best / unit) * unit).toPrecision(2));
}
