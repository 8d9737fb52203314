"""Gives text cells a type where every one of them converts without loss."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..engines.base import Engine
from ..errors import InputError
from ..ingest import clues
from ..ingest.grid import SAMPLE_ROWS, Grid
from ..statements import Column, Relation, Select
from .notations import BOOLEAN, COMMA, DATES, EXACT, INTEGER, POINT, Notation
from .shape import Layout
from .transactions import Transactions

_MISFIT = "A later cell is not of the type of the first ones."


class Typing:
    """The columns of a file or frame that a run needs, typed."""

    def __init__(
        self, engine: Engine, grid: Grid, shape: Layout, by: Sequence[str], words: set[str]
    ) -> None:
        self.engine, self.grid = engine, grid
        keys, items = {*shape.tid, *by}, set(shape.items)
        # An expression that converts the text itself must get text.
        dates = [] if words & {"strptime", "try_strptime"} else DATES
        numbers = [] if "replace" in words else [*POINT, *COMMA]
        self.columns: list[Column] = []
        self.mentioned = [column for column in grid.columns if column.name.lower() in words]
        self.candidates: dict[str, list[Notation]] = {}
        self.left_as_text: list[str] = []
        for place, column in enumerate(grid.columns):
            name, mentioned = column.name, column.name.lower() in words
            if name in keys:
                notations = [*EXACT, *dates] if mentioned else EXACT[:2]
            elif name in items and shape.name in ("long", "basket"):
                notations = [INTEGER] if mentioned or shape.name == "long" else []
            elif mentioned:
                notations = [*EXACT, BOOLEAN, *numbers, *dates]
            elif name in items or name == shape.packed:
                with_commas = shape.name == "categorical" and not shape.packed
                with_commas = with_commas and self._has_commas(place)
                notations = numbers if with_commas else []
            else:
                continue
            self.columns.append(column)
            if grid.untyped and column.kind == "text" and notations:
                self.candidates[name] = notations

    def in_place(self) -> Grid:
        return self._typed(fitting(self.engine, self.grid.rows, self._likely()))

    def stored(self) -> Grid:
        """Keys are nearly always what their first cells are, which saves a pass over the file."""
        likely = self._likely()
        plain = all(len(notations) == 1 and notations[0] in EXACT for notations in likely.values())
        if plain and not any(column.name in self.candidates for column in self.mentioned):
            # Padding or a repeated header would not fit either, so neither is looked for.
            bare = self.grid.bare(likely) if self.grid.bare and likely else self.grid.rows
            chosen = {name: notations[0] for name, notations in likely.items()}
            grid = replace(self.grid, rows=bare)
            try:
                return self._store(typed(self.engine, grid, self.columns, chosen, guarded=True))
            except InputError as error:
                if _MISFIT not in str(error):
                    raise
        return self._store(self._typed(fitting(self.engine, self.grid.rows, likely)))

    def _store(self, grid: Grid) -> Grid:
        assert isinstance(grid.rows, Select)
        return replace(grid, rows=self.engine.store("rows", grid.rows))

    def _likely(self) -> dict[str, list[Notation]]:
        first = self.engine.dialect.select(self.grid.rows, limit=SAMPLE_ROWS)
        return fitting(self.engine, first, self.candidates, if_empty=True)

    def _has_commas(self, place: int) -> bool:
        cells = clues.column(self.grid.sample(), place)
        return any("," in cell and clues.is_number(cell) for cell in cells)

    def _typed(self, fits: dict[str, list[Notation]]) -> Grid:
        chosen = {name: self._choose(name, notations) for name, notations in fits.items()}
        self.left_as_text = [
            c.name for c in self.mentioned if c.name in self.candidates.keys() - fits
        ]
        for name in self.left_as_text:
            # As text, 31/01/2024 would compare with a date in quotes, and wrongly.
            self._refuse_stray(name, [n for n in self.candidates[name] if n in DATES[2:]])
        return typed(self.engine, self.grid, self.columns, chosen)

    def explain(self) -> None:
        """After an expression failed: raise if a stray cell kept one of its columns text."""
        for name in self.left_as_text:
            self._refuse_stray(name, self.candidates[name])

    def _refuse_stray(self, name: str, notations: list[Notation]) -> None:
        dialect, cell = self.engine.dialect, self.engine.dialect.quote(name)
        if not notations:
            return
        first = dialect.select(self.grid.rows, cell, f"{cell} IS NOT NULL", limit=SAMPLE_ROWS)
        tests = [_on(f"coalesce({notation.fits}, false)", cell) for notation in notations]
        (shares,) = self.engine.fetch(dialect.select(first, [f"avg({t}::INT)" for t in tests]))
        best = max(range(len(tests)), key=lambda place: shares[place] or 0)
        stray = dialect.select(
            self.grid.rows, cell, f"{cell} IS NOT NULL AND NOT {tests[best]}", limit=1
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
        differ = f"{best.value} <> {rival.value}"
        # 1.234 is a fraction, except where semicolons suggest a decimal comma.
        if best in POINT and self.grid.delimiter != ";":
            differ += " AND contains(@, ',')"
        unclear = self.engine.dialect.select(self.grid.rows, cell, _on(differ, cell), limit=1)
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
    test = "bool_and(coalesce({}, false)) FILTER (@ IS NOT NULL)"
    tests = [_on(test.format(each.fits), engine.dialect.quote(name)) for name, each in pairs]
    (answers,) = engine.fetch(engine.dialect.select(rows, tests))
    fits: dict[str, list[Notation]] = {}
    for (name, notation), answer in zip(pairs, answers, strict=True):
        if answer or (answer is None and if_empty):
            fits.setdefault(name, []).append(notation)
    return fits


def typed(
    engine: Engine,
    grid: Grid,
    columns: Iterable[Column],
    chosen: dict[str, Notation],
    guarded: bool = False,
) -> Grid:
    """The grid with just these columns. If `guarded`, a cell that does not fit is an error."""
    selected, described = [], []
    for column in columns:
        sql = cell = engine.dialect.quote(column.name)
        if notation := chosen.get(column.name):
            value = notation.value
            if guarded:
                value = (
                    f"CASE WHEN {notation.fits} THEN {value} "
                    f"WHEN @ IS NOT NULL THEN error('{_MISFIT}') END"
                )
            sql = f"{_on(value, cell)} AS {cell}"
            column = Column(column.name, notation.type, notation.kind)
        selected.append(sql)
        described.append(column)
    rows = Select(engine.dialect.select(grid.rows, selected).text, "The columns that are needed.")
    return replace(grid, rows=rows, columns=described)


def integer_items(engine: Engine, lines: Transactions) -> Transactions:
    """The lines with integer items, if every item is a plain integer."""
    misfit = _on(f"@ IS NOT NULL AND NOT coalesce({INTEGER.fits}, false)", "item")
    if engine.fetch(engine.dialect.select(lines.rows, "1", misfit, limit=1)):
        return lines
    rows = engine.dialect.select(lines.rows, [*lines.others, "CAST(item AS BIGINT) AS item"])
    stored = engine.store("lines", Select(rows.text, "Every item is a plain integer."))
    engine.drop(lines.rows)
    return replace(lines, rows=stored, item_kind="integer")


def _on(template: str, cell: str) -> str:
    return template.replace("@", cell)
