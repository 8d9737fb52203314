"""Gives text cells a type where every one of them converts without loss."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ..engines.base import Engine
from ..errors import InputError
from ..ingest.raw import SAMPLE_ROWS, RawTable
from ..ingest.vocabulary import is_number
from ..options import Reading
from ..statements import Column, Relation, Select
from .layout import Layout
from .notations import BOOLEAN, COMMA, DATES, EXACT, INTEGER, POINT, Notation
from .transactions import Transactions

_MISFIT = "A later cell is not of the type of the first ones."


class Typing:
    """The columns of a file or frame that a run needs, typed."""

    def __init__(
        self, engine: Engine, raw: RawTable, layout: Layout, by: Sequence[str], words: set[str]
    ) -> None:
        self.engine, self.raw, self.is_long = engine, raw, layout.name == "long"
        keys, items = {*layout.tid, *by}, set(layout.items)
        # An expression that converts the text itself must get text.
        dates = [] if words & {"strptime", "try_strptime"} else DATES
        numbers = [] if "replace" in words else [*POINT, *COMMA]
        self.columns: list[Column] = []
        self.mentioned = [column for column in raw.columns if column.name.lower() in words]
        self.candidates: dict[str, list[Notation]] = {}
        self.left_as_text: list[str] = []
        # What may go into a tid or an item. With no items named, --query says which they are.
        computed = [text for text in (*layout.tid, *items) if text not in raw.places]
        in_keys = engine.dialect.words(computed, "--tid or --item") if self.is_long else set()
        self.in_keys = in_keys if items else words
        for column in raw.columns:
            name, mentioned = column.name, column.name.lower() in words
            if name in keys:
                notations = [*EXACT, *dates] if mentioned else EXACT[:2]
            elif name in items and layout.name in ("long", "basket"):
                notations = [INTEGER] if mentioned or layout.name == "long" else []
            elif mentioned:
                notations = [*EXACT, BOOLEAN, *numbers, *dates]
            elif name in items or name == layout.packed:
                with_commas = layout.name == "categorical" and not layout.packed
                cells = raw.cells[name] if with_commas else ()
                notations = numbers if any("," in c and is_number(c) for c in cells) else []
            else:
                continue
            self.columns.append(column)
            if raw.untyped and column.kind == "text" and notations:
                self.candidates[name] = notations

    def table(self) -> RawTable:
        """Only the long layout is stored: the others are read once, as they are reshaped."""
        if self.is_long:
            return self.stored()
        return self._typed(fitting(self.engine, self.raw.rows, self._likely()))

    def stored(self) -> RawTable:
        """Keys are nearly always what their first cells are, which saves a pass over the file."""
        likely = self._likely()
        plain = all(len(notations) == 1 and notations[0] in EXACT for notations in likely.values())
        if plain and not any(column.name in self.candidates for column in self.mentioned):
            chosen = {name: notations[0] for name, notations in likely.items()}
            raw = self.raw
            if raw.untrimmed and raw.untrimmed(()) == raw.rows:
                # A padded cell would not fit either.
                raw = replace(raw, rows=raw.untrimmed(chosen))
            try:
                return self._store(typed(self.engine, raw, self.columns, chosen, guarded=True))
            except InputError as error:
                if _MISFIT not in str(error):
                    raise
        return self._store(self._typed(fitting(self.engine, self.raw.rows, likely)))

    def _store(self, raw: RawTable) -> RawTable:
        assert isinstance(raw.rows, Select)
        return replace(raw, rows=self.engine.store("rows", raw.rows))

    def _likely(self) -> dict[str, list[Notation]]:
        first = self.engine.dialect.select(self.raw.rows, limit=SAMPLE_ROWS)
        return fitting(self.engine, first, self.candidates, if_empty=True)

    def _typed(self, fits: dict[str, list[Notation]]) -> RawTable:
        chosen = {name: self._choose(name, notations) for name, notations in fits.items()}
        chosen = {name: each for name, each in chosen.items() if not self._merges(name, each)}
        self.left_as_text = [
            c.name for c in self.mentioned if c.name in self.candidates.keys() - fits
        ]
        for name in self.left_as_text:
            # As text, 31/01/2024 would compare with a date in quotes, and wrongly.
            self._refuse_stray(name, [n for n in self.candidates[name] if n in DATES[2:]])
        return typed(self.engine, self.raw, self.columns, chosen)

    def _merges(self, name: str, notation: Notation) -> bool:
        """Whether codes such as 1.1 and 1.10 would become one."""
        if notation.kind != "number" or name.lower() not in self.in_keys:
            return False
        dialect, cell = self.engine.dialect, self.engine.dialect.quote(name)
        value = notation.value(cell)
        fewer = f"count(DISTINCT {value}) < count(DISTINCT {cell})"
        ((merges,),) = self.engine.fetch(dialect.select(self.raw.rows, fewer, f"{value} NOTNULL"))
        if merges:
            self.engine.journal.notice(
                f"The column {name} stays text, since it writes a number in two ways, as in 1.1 "
                "and 1.10. To compute with it, CAST it."
            )
        return bool(merges)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """If an expression fails, blames the stray cell that kept one of its columns text."""
        try:
            yield
        except InputError as error:
            if "VARCHAR" in str(error) or "No function matches" in str(error):
                for name in self.left_as_text:
                    self._refuse_stray(name, self.candidates[name])
            raise

    def _refuse_stray(self, name: str, notations: list[Notation]) -> None:
        dialect, cell = self.engine.dialect, self.engine.dialect.quote(name)
        if not notations:
            return
        first = dialect.select(self.raw.rows, cell, f"{cell} IS NOT NULL", limit=SAMPLE_ROWS)
        tests = [f"coalesce({notation.fits(cell)}, false)" for notation in notations]
        (shares,) = self.engine.fetch(dialect.select(first, [f"avg({t}::INT)" for t in tests]))
        best = max(range(len(tests)), key=lambda place: shares[place] or 0)
        stray = dialect.select(
            self.raw.rows, cell, f"{cell} IS NOT NULL AND NOT {tests[best]}", limit=1
        )
        if (shares[best] or 0) >= 0.5:
            ((text,),) = self.engine.fetch(stray)
            what = "date" if notations[best].kind == "other" else "number"
            convert = (
                f"try_strptime({cell}, ...)" if what == "date" else f"TRY_CAST({cell} AS DOUBLE)"
            )
            raise InputError(
                f"The column {name} holds {text[:60]!r}, which is not a {what} like the others. "
                f"Correct the cell, or write {convert} in --where or --value."
            )

    def _choose(self, name: str, notations: list[Notation]) -> Notation:
        best, cell = notations[0], self.engine.dialect.quote(name)
        rival = next((other for other in notations if other.style not in ("", best.style)), None)
        if not (best.style and rival):
            return best
        differ = f"{best.value(cell)} <> {rival.value(cell)}"
        # 1.234 is a fraction, except where semicolons suggest a decimal comma.
        if best in POINT and self.raw.delimiter != ";":
            differ += f" AND contains({cell}, ',')"
        unclear = self.engine.dialect.select(self.raw.rows, cell, differ, limit=1)
        for (text,) in self.engine.fetch(unclear):
            if best.kind == "number":
                ways = [f"CAST(replace({cell}, ',', '{mark}') AS DOUBLE)" for mark in (".", "")]
            else:
                mark = next(filter(text.__contains__, "/-."))
                styles = (notation.style.replace("/", mark) for notation in (best, rival))
                ways = [f"strptime({cell}, '{style}')" for style in styles]
            raise InputError(
                f"{text!r} in the column {name} can be read in two ways. "
                f"In --where or --value, write {' or '.join(ways)}."
            )
        return best


def fitting(
    engine: Engine, rows: Relation, candidates: dict[str, list[Notation]], if_empty: bool = False
) -> dict[str, list[Notation]]:
    """The notations that fit every cell, for the columns that have any."""
    pairs = [(name, notation) for name in candidates for notation in candidates[name]]
    if not pairs:
        return {}
    cells = ((engine.dialect.quote(name), notation) for name, notation in pairs)
    tests = [f"bool_and(coalesce({n.fits(c)}, false)) FILTER ({c} IS NOT NULL)" for c, n in cells]
    (answers,) = engine.fetch(engine.dialect.select(rows, tests))
    fits: dict[str, list[Notation]] = {}
    for (name, notation), answer in zip(pairs, answers, strict=True):
        if answer or (answer is None and if_empty):
            fits.setdefault(name, []).append(notation)
    return fits


def typed(
    engine: Engine,
    raw: RawTable,
    columns: Iterable[Column],
    chosen: dict[str, Notation],
    guarded: bool = False,
) -> RawTable:
    """The table with just these columns. If `guarded`, a cell that does not fit is an error."""
    selected, tried, described = [], ["*"], []
    for column in columns:
        sql = cell = engine.dialect.quote(column.name)
        if notation := chosen.get(column.name):
            sql = notation.value(cell)
            if guarded:
                value = f"_ap_value_{len(tried)}"
                tried.append(f"TRY_CAST({cell} AS {notation.type}) AS {value}")
                sql = f"if({value}::TEXT IS NOT DISTINCT FROM {cell}, {value}, error('{_MISFIT}'))"
            column = Column(column.name, notation.type, notation.kind)
        selected.append(f"{sql} AS {cell}")
        described.append(column)
    rows = engine.dialect.select(raw.rows, tried) if guarded else raw.rows
    rows = Select(engine.dialect.select(rows, selected).text, "The columns that are needed.")
    return replace(raw, rows=rows, columns=described)


def blanked(engine: Engine, raw: RawTable, options: Reading, nan: bool = False) -> RawTable:
    """The table with NULL for each cell that --missing names and, with `nan`, for NaN."""
    missing, replaced = engine.dialect.literals(options.missing), []
    for column in raw.columns:
        name, type = engine.dialect.quote(column.name), column.type.removesuffix("[]")
        nothing = missing if type == "VARCHAR" else nan and type in ("DOUBLE", "FLOAT") and "'NaN'"
        if nothing and column.kind != "array":
            replaced.append(f"if({name} IN ({nothing}), NULL, {name}) AS {name}")
        elif nothing and type != "VARCHAR":
            replaced.append(f"[c FOR c IN {name} IF NOT isnan(c)] AS {name}")
    if not replaced:
        return raw
    return replace(raw, rows=engine.dialect.select(raw.rows, f"* REPLACE ({', '.join(replaced)})"))


def plain_items(
    lines: Transactions, raw: RawTable, layout: Layout, options: Reading
) -> Transactions:
    """Reshaped lines without --missing items, and with integers if all are: padding makes 2.0."""
    engine, dialect = lines.engine, lines.engine.dialect
    item, kind = "item", lines.item_kind
    if options.missing and kind == "text":
        item = f"if(item IN ({dialect.literals(options.missing)}), NULL, item)"
    if layout.name == "basket" and (kind == "number" or (kind == "text" and raw.untyped)):
        text = f"CAST({item} AS TEXT)"
        whole = f"if(suffix({text}, '.0'), left({text}, -2), {text})"
        misfit = f"{item} IS NOT NULL AND NOT coalesce({INTEGER.fits(whole)}, false)"
        if not engine.fetch(dialect.select(lines.rows, "1", misfit, limit=1)):
            item, kind = INTEGER.value(whole), "integer"
    if item == "item":
        return lines
    rows = dialect.select(lines.rows, [*lines.others, f"{item} AS item"])
    stored = engine.store("lines", Select(rows.text, "The items in their plainest form."))
    engine.drop(lines.rows)
    return replace(lines, rows=stored, item_kind=kind)
