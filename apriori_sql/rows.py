"""A result's rows: they stay in the database until read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Self
lazy import json
lazy from importlib.metadata import version

from .errors import InputError
from .journal import Level, Statement
from .output import files, frames
from .run import Answer, Run
from .statements import Select
lazy from .output import notebook, workbook
lazy from .output.report import charts, digest, page


class View:
    """Something that a user holds of a run."""

    def __init__(self, run: Run) -> None:
        self._run = run

    @property
    def notices(self) -> list[str]:
        return self._run.journal.notices

    def close(self) -> None:
        """Drop the work tables of the run."""
        self._run.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Rows(View):
    """Itemsets, rules, recommendations or recounted rules: a view of one answer of a run."""

    def __init__(self, run: Run, ask: Callable[[], Answer]) -> None:
        """`ask` is called again if the engine has had to give up its work tables."""
        super().__init__(run)
        self._engine, self._ask = run.engine, ask
        self._epoch: int | None = None
        self._length: int | None = None
        self._publishing: list[Statement] = []
        with self._working():
            self.kind, self.columns = self._answer.selection.kind, self._answer.selection.columns
            self.figures = self._answer.selection.figures

    @property
    def baskets(self) -> int:
        return self._answer.baskets

    @property
    def settings(self) -> Mapping[str, str]:
        """What was mined and how, as text that is safe to show."""
        return self._answer.settings

    @property
    def levels(self) -> Sequence[Level]:
        return self._answer.lattice.report if self._answer.lattice else []

    def __len__(self) -> int:
        if self._length is None:
            with self._working():
                self._length = self._engine.size(self._answer.selection.counted)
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
        try:
            best = self.head(notebook.ROWS)
            return notebook.rows_html(self.kind, self.columns, self.figures, best, len(self))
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
        charts.check_name(name)
        with self._working(), self._digests()() as digested:
            return charts.chart(name, digested)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a .csv, .json, .jsonl, .parquet, .xlsx or .html file, whole or not at all."""
        target = Path(path).expanduser()
        format = files.output_format(target)
        files.check_destination(target, self._run.input_files())
        with self._working(), files.replacing(target) as draft:
            if format == "html":
                self._write_report(draft)
            elif format == "xlsx":
                self._write_workbook(draft)
            else:
                self._length = files.write_rows(
                    self._engine, self._ordered(), format, draft, self.figures
                )

    def into(self, table: str, replace: bool = False) -> None:
        """Store the rows as a table in the source database."""
        with self._working():
            self._run.check_target(table, replace)
            journal = self._engine.journal
            with self._run.publishing():
                journal.begin("Result")
                first = len(journal.statements)
                self._length = self._engine.publish(
                    self._answer.selection.rows, table, replace, self._provenance()
                )
            # The script of other rows must not write this table.
            for statement in journal.statements[first:]:
                if statement.role == "step":
                    statement.role = "result"
                    self._publishing.append(statement)

    @property
    def sql(self) -> str:
        """The statements that ran, as a script that replays and gives these rows."""
        return self._run.script(self._statements(), self.kind, self.settings)

    def _provenance(self) -> str | None:
        """When and how the rows were made, for their table's comment."""
        if not self.baskets:
            # A script, which runs at another time.
            return None
        made = {"made_by": f"apriori-sql {version('apriori-sql')}", "kind": self.kind}
        made["made_at"] = datetime.now(UTC).isoformat(timespec="seconds")
        return json.dumps({**made, **self.settings, "baskets": self.baskets}, ensure_ascii=False)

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
        workbook.check_length(self.kind, len(self))
        rows = workbook.cells(self._engine, self._ordered())
        notices = self._engine.journal.notices
        workbook.write_workbook(
            path, self.kind, self.columns, rows, self.settings, notices, self.figures
        )

    def _write_report(self, path: Path) -> None:
        engine, digested = self._engine, self._digests()
        ran = [statement for statement in self._statements() if statement.stage != digest.STAGE]
        notices = self.notices + ([] if len(self) else self._answer.advice())
        run = page.Run(self.settings, self.levels, notices, ran, engine.script(ran))
        path.write_bytes(page.page(digested, run))

    def _digests(self) -> Callable[..., AbstractContextManager[digest.Digest]]:
        answer = self._answer
        return partial(
            digest.digested, self._engine, answer.selection, answer.lattice, answer.dictionary
        )

    def _ordered(self, limit: int | None = None) -> Select:
        return self._answer.selection.ordered(self._engine.dialect, limit)

    @contextmanager
    def _working(self) -> Iterator[None]:
        with self._run.working():
            if self._epoch != self._engine.epoch:
                self._answer, self._epoch = self._ask(), self._engine.epoch
                self._length = None
            yield
