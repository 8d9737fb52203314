// Which rows the network and the matrix draw, and where. Python runs this file too, for
// `Rows.chart`, so it uses nothing of a browser. Rows come best first, with `segment` and `sides`.

const DOT = 24;
const GAP = 8;
// What a laptop shows at once.
const TALLEST = 580;

// The rows and items of a network. If not all fit, rows that bring a new item go first:
// the best rows are often one itemset, split in every way.
function graphOf(rows, width) {
  const room = width < 600 ? 24 : 48;
  const linking = rows.filter((row) => row.sides.flat().length > 1);
  const itemsOf = (some) => [...new Set(some.flatMap((row) => row.sides.flat()))];
  let drawn = linking;
  if (linking.length > room || itemsOf(linking).length > room) {
    const [taken, items] = [new Set(), new Set()];
    let ties = 0;
    for (const least of [1, 0]) {
      for (const row of linking) {
        if (ties >= 2 * room) break;
        const own = row.sides.flat();
        const fresh = own.filter((item) => !items.has(item));
        if (taken.has(row) || fresh.length < least || (taken.size && items.size + fresh.length > 0.75 * room)) continue;
        taken.add(row);
        ties += own.length;
        for (const item of fresh) items.add(item);
      }
    }
    drawn = linking.filter((row) => taken.has(row));
  }
  return { rows: drawn, items: itemsOf(drawn), of: linking.length };
}

// Pixels for a graph whose items are boxes of these sizes. No two boxes or dots overlap.
function layoutOf({ rows, items }, sizes, width) {
  const boxes = [...sizes, ...rows.map(() => [DOT, DOT])].map(([w, h]) => ({ w, h }));
  const ties = rows.flatMap((row, at) =>
    row.sides.flatMap((side, then) =>
      side.map((name) => ({ at, dot: items.length + at, item: items.indexOf(name), arrow: then > 0 })),
    ),
  );
  const area = 4 * boxes.reduce((sum, { w, h }) => sum + (w + GAP) * (h + GAP), 0) + 2400 * ties.length;
  const wide = Math.min(width, Math.max(Math.sqrt(2 * area), 340));
  const high = Math.min(Math.max(area / wide, 120), TALLEST);
  const [across, down] = relaxed(distances(boxes.length, ties)).map(evened);
  boxes.forEach((box, at) => {
    const x = (width - wide + box.w) / 2 + across[at] * (wide - box.w);
    settle(box, x, box.h / 2 + down[at] * (high - box.h), boxes.slice(0, at), width);
  });
  return {
    height: Math.max(0, ...boxes.map(({ y, h }) => y + h / 2)),
    items: boxes.slice(0, items.length),
    dots: boxes.slice(items.length),
    links: ties.map(({ at, dot, item, arrow }) => ({
      row: at,
      item,
      arrow,
      x: [boxes[dot].x, rim(boxes[item], boxes[dot]).x],
      y: [boxes[dot].y, rim(boxes[item], boxes[dot]).y],
    })),
  };
}

// The number of ties between each two nodes. Parts that nothing joins are held a little further off.
function distances(nodes, ties) {
  const near = Array.from({ length: nodes }, () => []);
  for (const { dot, item } of ties) near[dot].push(item), near[item].push(dot);
  const found = near.map((_, start) => {
    const steps = new Map([[start, 0]]);
    for (const [node, far] of steps) for (const next of near[node]) if (!steps.has(next)) steps.set(next, far + 1);
    return steps;
  });
  const apart = Math.max(2, ...found.map((steps) => Math.max(...steps.values()))) + 2;
  return found.map((steps) => near.map((_, node) => steps.get(node) ?? apart));
}

// Coordinates that keep those distances as well as a plane can: stress, lowered pair by pair.
function relaxed(distance) {
  // Seeded, so that the same rows always give the same picture.
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const [xs, ys] = [distance.map(random), distance.map(random)];
  const pairs = distance.flatMap((to, a) => to.slice(0, a).map((far, b) => ({ a, b, far, turn: random() })));
  pairs.sort((one, other) => one.turn - other.turn);
  for (let step = 100; step > 0.02; step *= 0.8) {
    for (const { a, b, far } of pairs) {
      const [dx, dy] = [xs[a] - xs[b], ys[a] - ys[b]];
      const pull = (Math.min(step / far ** 2, 1) * (1 - far / (Math.hypot(dx, dy) || 1))) / 2;
      xs[a] -= pull * dx;
      ys[a] -= pull * dy;
      xs[b] += pull * dx;
      ys[b] += pull * dy;
    }
  }
  return [xs, ys];
}

// From 0 to 1, more by rank than by value, which opens up a crowded middle.
function evened(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const span = sorted.at(-1) - sorted[0] || 1;
  return values.map((value) => (0.3 * (value - sorted[0])) / span + (0.7 * sorted.indexOf(value)) / (sorted.length - 1));
}

// Puts a box at the first free place on a spiral around x and y. There is always room below.
function settle(box, x, y, others, width) {
  const covers = (other) =>
    Math.abs(box.x - other.x) < (box.w + other.w) / 2 + GAP && Math.abs(box.y - other.y) < (box.h + other.h) / 2 + GAP;
  for (let turn = 0; !turn || others.some(covers); turn++) {
    const radius = 4 * Math.sqrt(turn);
    box.x = Math.min(Math.max(x + radius * Math.cos(2.4 * turn), box.w / 2), width - box.w / 2);
    box.y = Math.max(y + radius * Math.sin(2.4 * turn), box.h / 2);
  }
}

// Where the line from a point meets a box.
function rim(box, { x, y }) {
  const part = Math.min(box.w / 2 / Math.abs(x - box.x), box.h / 2 / Math.abs(y - box.y));
  return { x: box.x + part * (x - box.x), y: box.y + part * (y - box.y) };
}

// The fullest corner of the matrix: the columns with the most cells, and the lines with the most
// cells in those. A rule is one cell, and a pair is two, one each way round.
function matrixOf(rows, width, height = 16) {
  const cells = rows.flatMap((row) => {
    const [first, second] = row.sides;
    if (second) return [{ row, y: first, x: second }];
    return first.length === 2 ? first.map((item, at) => ({ row, y: [item], x: [first[1 - at]] })) : [];
  });
  const fullest = (some, key, room) =>
    [...Map.groupBy(some, key).values()].sort((a, b) => b.length - a.length).slice(0, room);
  const columnOf = (cell) => cell.x.join("\n");
  const wanted = new Set(fullest(cells, columnOf, width).flat());
  const inColumns = cells.filter((cell) => wanted.has(cell));
  const lines = fullest(inColumns, (cell) => [cell.row.segment, ...cell.y].join("\n"), height);
  const columns = fullest(lines.flat(), columnOf, width).map(([cell]) => cell);
  return {
    columns: columns.map((cell) => cell.x),
    lines: lines.map((line) => ({
      segment: line[0].row.segment,
      items: line[0].y,
      rows: columns.map((column) => line.find((cell) => columnOf(cell) === columnOf(column))?.row ?? null),
    })),
    drawn: new Set(lines.flat().map((cell) => cell.row)).size,
    of: new Set(cells.map((cell) => cell.row)).size,
  };
}
