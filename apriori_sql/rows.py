"""A result's rows: they stay in the database until read."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any

from .errors import InputError
from .journal import Level, Statement, script
from .selection.ranking import Selection
from .sources.names import find_table
from .sources.source import Source
from .statements.relations import Select


class Rows:
    """Itemsets, rules, recommendations or recounted rules."""

    def __init__(
        self, source: Source, selection: Selection, settings: Mapping[str, str], levels: list[Level]
    ) -> None:
        self.kind, self.columns = selection.kind, selection.columns
        # What was mined and how, as text that is safe to show.
        self.settings, self.levels = settings, levels
        self._source, self._engine, self._selection = source, source.engine, selection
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

    @property
    def sql(self) -> str:
        """The statements that ran, as a script that replays and gives these rows."""
        engine = self._engine
        ran = [statement for statement in engine.journal.statements if statement.role != "result"]
        if not self._published:
            ordered = self._ordered()
            ran.append(
                Statement(
                    engine.complete(ordered), ordered.purpose, "result", "Result", self._length
                )
            )
        return framed(engine, ran)

    def into(self, table: str, replace: bool = False) -> None:
        """Store the rows as a table in the source database."""
        with self._working():
            check_target(self._source, table, replace)
            len(self) if self._engine.connected else None
            self._engine.journal.begin("Result")
            self._engine.publish(self._selection.rows, table, replace)
        self._published = True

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


def framed(engine: Any, statements: list[Statement]) -> str:
    opening, closing = ([Statement(sql, "", "step", "") for sql in part] for part in engine.frame())
    return script([*opening, *statements, *closing])


def check_target(source: Source, table: str, replace: bool) -> None:
    """Refuse a table name that would lose data. Cheap, so it also runs before mining."""
    if not source.is_database:
        raise InputError("--into needs a database as the source. For a file, use --output.")
    existing = find_table(source.engine, table, source.engine.tables())
    if existing and existing == source.table:
        raise InputError(f"{table} is the source, which is never changed. Choose another name.")
    if existing and not replace:
        raise InputError(f"The table {table} exists. Add --replace, or choose another name.")
