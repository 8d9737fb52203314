"""Undoes what makes a table pleasant to read: its totals, and ids that are written only once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import isclose

from ..engines.base import Engine
from ..ingest.raw import RawTable, question
from ..ingest.vocabulary import TOTAL, is_code, is_total, names_basket
from ..options import Reading
from .layout import Layout

# Columns of `numbered` rows.
PLACE, LAST = "_ap_place", "_ap_last"


def numbered(engine: Engine, raw: RawTable) -> RawTable:
    columns = ["*", f"row_number() OVER () AS {PLACE}", f"count(*) OVER () AS {LAST}"]
    return replace(raw, rows=engine.dialect.select(raw.rows, columns))


def totals_column(raw: RawTable, layout: Layout) -> str | None:
    """The one-hot column that is the sum of the others."""
    if layout.name != "onehot" or len(layout.items) < 3:
        return None
    for name in (layout.items[-1], layout.items[0]):
        others = (raw.cells[other] for other in layout.items if other != name)
        if _are_sums(raw.cells[name], zip(*others, strict=True), is_total(raw.title(name))):
            return name
    return None


def ends_in_totals(raw: RawTable, layout: Layout) -> bool:
    """Whether the last row of a small one-hot table is the sum of the others."""
    if layout.name != "onehot" or len(raw.sample) < 3:
        return False
    columns = [raw.cells[name] for name in layout.items]
    labelled = any(is_total(raw.cells[name][-1]) for name in layout.tid)
    return _are_sums([c[-1] for c in columns], (c[:-1] for c in columns), labelled)


def _are_sums(sums: Sequence[str], parts: Iterable[Sequence[str]], labelled: bool) -> bool:
    """Without a label to confirm it, there must be more of it than chance would give."""
    several = 0
    try:
        for total, cells in zip(sums, parts, strict=True):
            amounts = list(filter(None, map(_amount, cells)))
            if not isclose(_amount(total), sum(amounts), rel_tol=1e-6):
                return False
            several += len(amounts) > 1
    except ValueError:
        return False
    return several >= (1 if labelled else 3)


def _amount(cell: str) -> float:
    return float(cell.replace(",", ".").replace("nan", "") or 0)


def totals_row(engine: Engine, raw: RawTable, layout: Layout, options: Reading) -> str | None:
    """SQL for a row whose id is a label, as those of totals and footnotes are."""
    plain = [name for name in (*layout.tid[:1], *layout.items[:1]) if name in raw.cells]
    if not layout.tid or layout.tid[0] not in plain or any(map(is_total, options.keep)):
        return None
    tid, *item = (f"CAST({engine.dialect.quote(name)} AS TEXT)" for name in plain)
    labelled = f"regexp_full_match(lower({tid}), '{TOTAL}')"
    ids = raw.cells[plain[0]]
    if layout.name != "long":
        return None if any(map(is_total, ids[1:-1])) else labelled
    if not item:
        return None
    items = raw.cells[plain[1]]
    ids = [id for id, item in zip(ids, items, strict=True) if id and item and not is_total(id)]
    coded = bool(ids) and all(map(is_code, ids))
    step = engine.dialect.step("layouts/totals", total=labelled, tid=tid, item=item[0], coded=coded)
    return step.sql.removeprefix("SELECT")


def fills_down(engine: Engine, raw: RawTable, layout: Layout, options: Reading) -> bool:
    """Whether a row with no tid belongs to the basket above it."""
    if layout.name != "long" or not layout.tid or not {*layout.tid} <= raw.cells.keys():
        options.refuse(["fill_down"] * bool(options.fill_down), "needs --tid columns of long data")
        return False
    if options.fill_down is not None:
        return options.fill_down
    items = raw.cells.get(layout.items[0], ["?"] * len(raw.sample))
    keys = [
        tuple("" if cell in options.missing else cell for cell in key)
        for item, *key in zip(items, *(raw.cells[name] for name in layout.tid), strict=True)
        if item or all(key)
    ]
    blanks = sum(not all(key) for key in keys)
    # An id that is written on each of its lines is really missing where it is blank.
    if not blanks or not all(keys[0]) or any(a == b and all(a) for a, b in pairwise(keys)):
        return False
    many, whole = blanks >= len(keys) / 5, all(all(key) or not any(key) for key in keys)
    if not raw.untyped and not (many and whole and blanks > 1):
        return False
    # So it is where another column says that a new order starts.
    for name in filter(names_basket, raw.cells.keys() - layout.tid):
        rows = pairwise(zip(raw.cells[name], raw.cells[layout.tid[0]], strict=True))
        if any(order not in ("", before) and not tid for (before, _), (order, tid) in rows):
            return False
    tid = list(map(engine.dialect.quote, layout.tid))
    given = engine.dialect.select(raw.rows, tid, " AND ".join(f"{c} IS NOT NULL" for c in tid))
    once = not engine.fetch(
        engine.dialect.step("layouts/shared", tid=tid, rows=given, missing=None)
    )
    if raw.untyped and once and many and whole:
        return True
    if not (once or many):
        return False
    kept = [row for n, row in enumerate(raw.sample) if all(raw.cells[t][n] for t in layout.tid)]
    raise question(
        f"Rows with no {layout.tid[0]} may belong to the basket above them.",
        {
            "--fill-down": layout.preview(raw),
            "--no-fill-down": layout.preview(replace(raw, sample=kept)),
        },
    )


def filled_down(engine: Engine, raw: RawTable, layout: Layout, options: Reading) -> RawTable:
    """The `numbered` rows with their tid, and all else that only a basket's first row has."""
    dialect, ids = engine.dialect, raw.cells[layout.tid[0]]
    later = [n for n, (before, id) in enumerate(pairwise(ids), 1) if id in ("", before)]
    # An order's amount would be summed once for each of its lines.
    summed = dialect.words([options.value], "--value")
    others = [
        name
        for name, cells in raw.cells.items()
        if name not in (*layout.tid, *layout.items) and name.lower() not in summed
        if not any(cells[n] for n in later)
    ]
    rows, tid = raw.rows, list(map(dialect.quote, layout.tid))
    for names, within in ((tid, []), (list(map(dialect.quote, others)), tid)):
        if filled := [f"last_value({name} IGNORE NULLS) OVER above AS {name}" for name in names]:
            rows = dialect.step("layouts/filled", filled=filled, rows=rows, tid=within, place=PLACE)
    return replace(raw, rows=rows)
