"""A result's rows: they stay in the database until read."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from typing import Any

from .engines.base import Engine
from .errors import InputError
from .journal import Level, Statement, script
from .mining.lattice import Lattice
from .options import Options
from .output import files, frames
from .selection.ranking import Selection
from .sources.source import Source
from .sources.target import check_target
from .statements.relations import Select


class Rows:
    """Itemsets, rules, recommendations or recounted rules."""

    def __init__(
        self,
        source: Source,
        options: Options,
        selection: Selection,
        settings: Mapping[str, str],
        levels: Sequence[Level] = (),
        lattice: Lattice | None = None,
        dictionary: Select | None = None,
    ) -> None:
        self.kind, self.columns = selection.kind, selection.columns
        # What was mined and how, as text that is safe to show.
        self.settings, self.levels = settings, levels
        self._source, self._engine = source, source.engine
        self._options, self._selection = options, selection
        # Where a report finds each item's name and frequency.
        self._lattice, self._dictionary = lattice, dictionary
        self._epoch = self._engine.epoch
        self._length: int | None = None
        self._published = False

    def __len__(self) -> int:
        if self._length is None:
            with self._working():
                self._length = self._engine.size(self._selection.counted)
        return self._length

    def __iter__(self) -> Iterator[dict[str, Any]]:
        with self._working():
            for batch in self._engine.stream(self._ordered()):
                yield from (dict(zip(self.columns, row, strict=True)) for row in batch)

    def __repr__(self) -> str:
        return f"<{self.kind}: {', '.join(self.columns)}>"

    def head(self, n: int = 10) -> list[dict[str, Any]]:
        """The best `n` rows."""
        with self._working():
            rows = self._engine.fetch(self._ordered(limit=int(n)))
        return [dict(zip(self.columns, row, strict=True)) for row in rows]

    def to_arrow(self) -> Any:
        return self._frame("arrow")

    def to_polars(self) -> Any:
        return self._frame("polars")

    def to_pandas(self, mlxtend: bool = False) -> Any:
        """With `mlxtend`, in that library's column names, with frozensets of items."""
        if mlxtend and self.kind not in ("rules", "itemsets"):
            raise InputError(f"mlxtend has no form for {self.kind}. Leave out mlxtend=True.")
        frame = self._frame("pandas")
        return frames.as_mlxtend(frame) if mlxtend else frame

    def save(self, path: str | PathLike[str]) -> None:
        """Write a .csv, .json, .jsonl, .parquet, .xlsx or .html file, whole or not at all."""
        target = Path(path)
        format = files.format_of(target)
        files.check_destination(target, self._source.paths)
        with self._working(), files.replacing(target) as draft:
            self._length = files.write_rows(self._engine, self._ordered(), format, draft)

    def into(self, table: str, replace: bool = False) -> None:
        """Store the rows as a table in the source database."""
        with self._working():
            check_target(self._source, table, replace, self._options)
            self._engine.journal.begin("Result")
            self._length = self._engine.publish(self._selection.rows, table, replace)
        self._published = True

    @property
    def sql(self) -> str:
        """The statements that ran, as a script that replays and gives these rows."""
        engine = self._engine
        ran = [statement for statement in engine.journal.statements if statement.role != "result"]
        if not self._published:
            rows = self._ordered()
            ran.append(
                Statement(engine.complete(rows), rows.purpose, "result", "Result", self._length)
            )
        return framed(engine, ran)

    def _frame(self, library: str) -> Any:
        with self._working():
            return frames.to_frame(self._engine, self._ordered(), library)

    def _is_empty(self) -> bool:
        counted = self._selection.counted
        if isinstance(counted, Select):
            return not self._engine.fetch(self._engine.dialect.select(counted, "1", limit=1))
        return not len(self)

    def _ordered(self, limit: int | None = None) -> Select:
        selection = self._selection
        ordered = self._engine.dialect.select(selection.rows, order=selection.order, limit=limit)
        return Select(ordered.text, "The result, best first.")

    def _working(self) -> AbstractContextManager[None]:
        if self._epoch != self._engine.epoch:
            raise InputError(
                "These rows went with their transaction. Ask the result for them again."
            )
        return self._engine.working()


def framed(engine: Engine, statements: list[Statement]) -> str:
    opening, closing = ([Statement(sql, "", "step", "") for sql in part] for part in engine.frame())
    return script([*opening, *statements, *closing])
