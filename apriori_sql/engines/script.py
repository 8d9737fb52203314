"""An engine with no database: it writes down what another would run, and can answer nothing."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

from ..journal import Journal
from ..statements import Column, Dialect, Relation, Select
from .base import WORK_PREFIX, Engine, Existing, Listed, Row


class Script(Engine):
    title = "the source"

    def __init__(self, dialect: Dialect, inline: bool) -> None:
        super().__init__(Journal(), inline)
        # The same options give the same script.
        self.dialect, self.prefix = dialect, WORK_PREFIX

    def fetch(self, select: Select) -> list[Row]:
        return []

    def size(self, relation: Relation) -> int:
        return 0

    def tables(self) -> list[Listed]:
        return []

    def write(self, rows: Select, name: str, existing: Existing, comment: str | None) -> int | None:
        target = self.dialect.table_name(name)
        return self.execute(f"CREATE TABLE {target} AS\n{self.complete(rows)}", rows.purpose)

    def close(self) -> None:
        self._closed = True

    def _run(self, sql: str) -> tuple[list[Row], int | None]:
        return [], None

    def _stream(self, sql: str) -> Iterator[list[Row]]:
        return iter(())

    def _describe(self, sql: str) -> list[Column]:
        return []

    def _translated(self) -> AbstractContextManager[None]:
        return nullcontext()

    _in_use = _translated
