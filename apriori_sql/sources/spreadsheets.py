"""Undoes what makes a table pleasant to read: its totals, and ids that are written only once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress, pairwise
from math import isclose
from re import fullmatch

from ..engines.duckdb import DuckDB
from ..ingest.raw import RawTable, counted, question
from ..ingest.vocabulary import SUBTOTAL, TOTAL, is_code, is_number, is_total, names_basket
from ..options import Reading
from .layout import Layout
from .outcome import doubt

# A column that `_numbered` adds: how many rows follow.
_BELOW = "_ap_below"


def totals_column(raw: RawTable, layout: Layout) -> str | None:
    """The one-hot column that is the sum of the others."""
    for name in (layout.items[-1], layout.items[0]) if layout.name == "onehot" else ():
        others = zip(*(raw.cells[other] for other in layout.items if other != name), strict=True)
        if layout.items[2:] and _are_sums(raw.cells[name], others, is_total(raw.title(name))):
            return name
    return None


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


@dataclass(frozen=True)
class Spreadsheet:
    engine: DuckDB
    layout: Layout
    options: Reading

    def without_totals(self, raw: RawTable, typed: RawTable) -> RawTable:
        """`typed` has the same rows, and is quicker to search. A label keeps its tid text."""
        layout, dialect = self.layout, self.engine.dialect
        if any(map(is_total, self.options.keep)):
            return raw
        columns = [raw.cells[name] for name in layout.items if layout.name == "onehot"]
        # A row of averages or shares may follow the sums.
        for end in (1, 2) if len(raw.sample) > 2 else ():
            if _are_sums([c[-end] for c in columns], (c[:-end] for c in columns), False):
                return self._without(self._numbered(raw), f"{_BELOW} < {end}")
        name = self._column("".join(layout.tid[:1]), raw)
        if not any(column.name == name and column.kind == "text" for column in typed.columns):
            return raw
        tid, ids = dialect.quote(name), raw.cells[name]
        if layout.name != "long":
            # Amid the others it may be a name, which the check of the outcome asks about.
            is_checked = not layout.guessed_tid or len({*ids} - {""}) == len(ids)
            amid = is_checked and any(map(is_total, ids[1:-1]))
            return raw if amid else self._without(raw, self._says_total(name))
        column = self._column(layout.items[0], raw)
        if not (items := raw.cells.get(column)):
            return raw
        named = [item and not is_number(item) for item in items]
        kept = named if sum(map(bool, named)) > len(items) / 2 else items
        ids = [id for id in compress(ids, kept) if id]
        ids = [id for id in ids if not fullmatch(f"{TOTAL}|{SUBTOTAL}", id.lower())]
        coded = bool(ids) and all(map(is_code, ids))
        is_label = dialect.step(
            "layouts/totals",
            total=self._says_total(name),
            subtotal=self._says_total(name, SUBTOTAL),
            tid=tid,
            item=dialect.cast(dialect.quote(column), "TEXT"),
            coded=coded,
            counts=coded and kept is named,
        ).sql.removeprefix("SELECT")
        found = self.engine.fetch(dialect.select(typed.rows, "1", is_label, limit=1))
        return self._without(raw, is_label) if found else raw

    def without_labels(self, raw: RawTable) -> RawTable:
        """A pivot's row whose label is --missing is no basket. Nor is any row of totals."""
        layout, dialect = self.layout, self.engine.dialect
        labels = [t for t in self.options.missing if layout.name == "onehot" or is_total(t)]
        if layout.name == "long" or not (labels and layout.tid):
            return raw
        tid = dialect.quote(layout.tid[0])
        return self._without(raw, f"{tid}::TEXT IN ({dialect.literals(labels)})")

    def filled_down(self, raw: RawTable) -> RawTable:
        """The rows with their tid, and all else that only a basket's first row has."""
        layout, dialect, given = self.layout, self.engine.dialect, self.options.fill_down
        if layout.name != "long" or not layout.tid or not {*layout.tid} <= raw.cells.keys():
            self.options.refuse(["fill_down"] * bool(given), "needs a long table's --tid columns")
            return raw
        if not (self._continues(raw) if given is None else given):
            return raw
        raw, tid = self._numbered(raw), list(map(dialect.quote, layout.tid))
        if item := self._column(layout.items[0], raw):
            raw = self._without_subtotals(raw, tid[0], item)
        blank = counted(
            self.engine.size(dialect.select(raw.rows, "1", f"{tid[0]} IS NULL")), "row(s)"
        )
        ids = enumerate(pairwise(raw.cells[layout.tid[0]]), 1)
        later = [number for number, (before, id) in ids if id in ("", before)]
        # An order's amount would be summed once for each of its lines.
        summed = dialect.words([self.options.value], "--value")
        others = [
            dialect.quote(name)
            for name, cells in raw.cells.items()
            if name not in (*layout.tid, *layout.items) and name.lower() not in summed
            if not any(cells[number] for number in later)
        ]
        rows = raw.rows
        for names, within in ((tid, []), (others, tid)):
            if filled := [f"last_value({c} IGNORE NULLS) OVER above AS {c}" for c in names]:
                rows = dialect.step("layouts/filled", filled=filled, rows=rows, tid=within)
        return replace(raw, rows=rows, notes=(*raw.notes, f"filled the tid down into {blank}"))

    def _without_subtotals(self, raw: RawTable, tid: str, name: str) -> RawTable:
        """Of the rows with no tid, the last may be a total. Of any other, that is in doubt."""
        dialect, keep = self.engine.dialect, self.options.keep
        item = f"{dialect.quote(name)}::TEXT"
        total = f"{self._says_total(name)} AND {item} NOT IN ({dialect.literals(['', *keep])})"
        raw = self._without(
            raw, f"{tid} IS NULL AND ({item} IS NULL OR ({_BELOW} = 0 AND {total}))"
        )
        others = dialect.select(raw.rows, f"DISTINCT {item}", f"{tid} IS NULL AND {total}")
        if labels := sorted(label for (label,) in self.engine.fetch(others)):
            raise doubt("total", labels)
        return raw

    def _continues(self, raw: RawTable) -> bool:
        """Whether a row with no tid belongs to the basket above it."""
        names, dialect = self.layout.tid, self.engine.dialect
        nothing = dict.fromkeys(self.options.missing, "")
        keys = [
            [nothing.get(c, c) for c in key]
            for key in zip(*(raw.cells[n] for n in names), strict=True)
        ]
        blanks = sum(not all(key) for key in keys)
        # An id that is written on each of its lines is really missing where it is blank.
        if not blanks or not all(keys[0]) or any(a == b and all(a) for a, b in pairwise(keys)):
            return False
        # So it is where another column says that a new order starts.
        for name in filter(names_basket, raw.cells.keys() - names):
            steps = zip(pairwise(raw.cells[name]), keys[1:], strict=True)
            if any(order not in ("", before) and not all(key) for (before, order), key in steps):
                return False
        many, whole = blanks >= len(keys) / 5, all(all(key) or not any(key) for key in keys)
        if not raw.untyped and not (many and whole and blanks > 1):
            return False
        tid = list(map(dialect.quote, names))
        given = dialect.select(raw.rows, tid, " AND ".join(f"{c} IS NOT NULL" for c in tid))
        once = not self.engine.fetch(
            dialect.step("layouts/shared", tid=tid, rows=given, missing=None)
        )
        if (raw.untyped and once and many and whole) or not (once or many):
            return once
        kept = replace(raw, sample=list(compress(raw.sample, map(all, keys))))
        raise question(
            f"Rows with no {names[0]} may belong to the basket above them.",
            {"--fill-down": self.layout.preview(raw), "--no-fill-down": self.layout.preview(kept)},
        )

    def _column(self, text: str, raw: RawTable) -> str:
        """The column of that name or, of an expression, the first column that it reads."""
        if text in raw.cells or not text:
            return text
        words = self.engine.dialect.words([text], "--tid or --item")
        return next((name for name in raw.cells if name.lower() in words), "")

    def _says_total(self, name: str, pattern: str = TOTAL) -> str:
        return f"regexp_full_match(lower({self.engine.dialect.quote(name)}::TEXT), '{pattern}')"

    def _numbered(self, raw: RawTable) -> RawTable:
        columns = f"*, row_number() OVER () AS _ap_place, count(*) OVER () - _ap_place AS {_BELOW}"
        with self.engine.in_order():
            rows = self.engine.store("numbered", self.engine.dialect.select(raw.rows, columns))
        return replace(raw, rows=rows)

    def _without(self, raw: RawTable, totals: str) -> RawTable:
        select = self.engine.dialect.select
        if not (found := self.engine.size(select(raw.rows, "1", totals))):
            return raw
        skipped = raw.skipped + Counter({"row(s) of totals or notes": found})
        return replace(raw, rows=select(raw.rows, "*", f"({totals}) IS NOT TRUE"), skipped=skipped)
