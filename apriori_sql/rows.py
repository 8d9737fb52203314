"""A result's rows: they stay in the database until read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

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

if TYPE_CHECKING:
    from .output.report.digest import Digest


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
        again: "Callable[[], Rows] | None" = None,
    ) -> None:
        self.kind, self.columns = selection.kind, selection.columns
        # What was mined and how, as text that is safe to show.
        self.settings, self.levels = settings, levels
        self._source, self._engine = source, source.engine
        self._options, self._selection = options, selection
        # Where a report finds each item's name and frequency.
        self._lattice, self._dictionary = lattice, dictionary
        # Selects the rows anew, when the engine has had to give up its work tables.
        self._again = again
        self._epoch = self._engine.epoch
        self._length: int | None = None
        self._publishing: list[Statement] = []

    def __len__(self) -> int:
        if self._length is None:
            with self._working():
                self._length = self._engine.size(self._selection.counted)
        return self._length

    def __iter__(self) -> Iterator[dict[str, Any]]:
        with self._working():
            batches = self._engine.detached(self._ordered())
        # The caller's loop must not run inside our transaction and settings.
        for batch in batches:
            yield from (dict(zip(self.columns, row, strict=True)) for row in batch)

    def __repr__(self) -> str:
        return f"<{self.kind}: {', '.join(self.columns)}>"

    def _repr_html_(self) -> str | None:
        from .output import notebook

        try:
            return notebook.rows_html(self.kind, self.columns, self.head(notebook.ROWS), len(self))
        except InputError:
            # The result is closed, and the notebook shows `repr` instead.
            return None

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

    def chart(self, name: str = "scatter") -> Any:
        """The report's "scatter", "network", "matrix" or "items", as a Plotly figure."""
        from .output.report.charts import chart, check_name

        check_name(name)
        with self._working(), self._digests()() as digest:
            return chart(name, digest)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a .csv, .json, .jsonl, .parquet, .xlsx or .html file, whole or not at all."""
        target = Path(path).expanduser()
        format = files.format_of(target)
        files.check_destination(target, self._source.inputs(self._options))
        with self._working(), files.replacing(target) as draft:
            if format == "html":
                self._write_report(draft)
            elif format == "xlsx":
                self._write_workbook(draft)
            else:
                self._length = files.write_rows(self._engine, self._ordered(), format, draft)

    def into(self, table: str, replace: bool = False) -> None:
        """Store the rows as a table in the source database."""
        with self._working():
            check_target(self._source, table, replace, self._options)
            journal = self._engine.journal
            journal.begin("Result")
            first = len(journal.statements)
            self._length = self._engine.publish(self._selection.rows, table, replace)
            # The script of other rows must not write this table.
            for statement in journal.statements[first:]:
                if statement.role == "step":
                    statement.role = "result"
                    self._publishing.append(statement)

    @property
    def sql(self) -> str:
        """The statements that ran, as a script that replays and gives these rows."""
        return framed(self._engine, self._statements())

    def _statements(self) -> list[Statement]:
        engine = self._engine
        ran = [s for s in engine.journal.statements if s.role != "result" or s in self._publishing]
        if not self._publishing:
            rows = self._ordered()
            ran.append(
                Statement(engine.complete(rows), rows.purpose, "result", "Result", self._length)
            )
        return ran

    def _frame(self, library: str) -> Any:
        with self._working():
            return frames.to_frame(self._engine, self._ordered(), library)

    def _write_workbook(self, path: Path) -> None:
        from .output.workbook import check_length, write_workbook

        check_length(self.kind, len(self))
        rows = (row for batch in self._engine.stream(self._ordered()) for row in batch)
        notices = self._engine.journal.notices
        write_workbook(path, self.kind, self.columns, rows, self.settings, notices)

    def _write_report(self, path: Path) -> None:
        from .output.report.digest import STAGE
        from .output.report.page import Run, page

        engine, digested = self._engine, self._digests()
        ran = [statement for statement in self._statements() if statement.stage != STAGE]
        run = Run(self.settings, self.levels, engine.journal.notices, ran, framed(engine, ran))
        path.write_bytes(page(digested, run))

    def _digests(self) -> "Callable[..., AbstractContextManager[Digest]]":
        from .output.report.digest import digested

        if self._lattice is None or self._dictionary is None:
            raise InputError(
                f"Reports and charts are for mined rules and itemsets, not {self.kind}. "
                "Write an .xlsx or .csv file."
            )
        return partial(digested, self._selection, self._lattice, self._dictionary)

    def _ordered(self, limit: int | None = None) -> Select:
        selection = self._selection
        ordered = self._engine.dialect.select(selection.rows, order=selection.order, limit=limit)
        return Select(ordered.text, "The result, best first.")

    @contextmanager
    def _working(self) -> Iterator[None]:
        with self._engine.working():
            if self._epoch != self._engine.epoch:
                if self._again is None:
                    raise InputError("These rows went with their transaction. Ask for them again.")
                fresh = self._again()
                self._selection, self._length = fresh._selection, fresh._length
                self._lattice, self._dictionary = fresh._lattice, fresh._dictionary
                self.settings, self.levels, self._epoch = fresh.settings, fresh.levels, fresh._epoch
            yield


def framed(engine: Engine, statements: list[Statement]) -> str:
    opening, closing = ([Statement(sql, "", "step", "") for sql in part] for part in engine.frame())
    return script([*opening, *statements, *closing])
