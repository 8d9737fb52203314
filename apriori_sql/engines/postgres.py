"""PostgreSQL: a URL or a caller's psycopg connection."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.rows import tuple_row

from ..errors import DatabaseError, InputError
from ..journal import Journal
from ..options import Options
from ..statements.dialects import Dialect
from ..statements.relations import Column, Kind, Select
from .base import WORK_PREFIX, Engine, Listed, Row, Traits

SETTINGS = {"work_mem": "256MB", "jit": "off", "enable_nestloop": "off", "enable_mergejoin": "off"}
_KINDS: dict[str, Kind] = {"A": "array", "S": "text", "B": "boolean", "N": "number"}


class Postgres(Engine):
    dialect = Dialect("postgres")
    traits = Traits(bit_widths=(512, 8192), row_cost=350, word_cost=8)

    def __init__(
        self, source: str | psycopg.Connection[Any], journal: Journal, options: Options
    ) -> None:
        super().__init__(journal)
        self._owned = isinstance(source, str)
        with self._translated():
            self.connection = (
                psycopg.connect(source, autocommit=True) if isinstance(source, str) else source
            )
        self._busy = False

    @classmethod
    def creation(cls, name: str, sql: str) -> list[str]:
        return [*super().creation(name, sql), f"ANALYZE {name}"]

    @classmethod
    def frame(cls) -> tuple[list[str], list[str]]:
        settings = [f"SET LOCAL {name} = '{value}'" for name, value in SETTINGS.items()]
        return ["BEGIN ISOLATION LEVEL REPEATABLE READ", *settings], ["COMMIT"]

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            users_fault = isinstance(error, psycopg.ProgrammingError | psycopg.DataError)
            raise (InputError if users_fault else DatabaseError)(str(error)) from None

    def _run(self, sql: str) -> tuple[list[Row], int | None]:
        with self.connection.cursor(row_factory=tuple_row) as cursor:
            cursor.execute(sql, prepare=False)
            rows = cursor.fetchall() if cursor.description else []
            return rows, cursor.rowcount if cursor.rowcount >= 0 else None

    def _stream(self, sql: str) -> Iterator[list[Row]]:
        name = f"{self.prefix}cursor_{len(self.journal.statements)}"
        with self.connection.cursor(name, row_factory=tuple_row) as cursor:
            cursor.execute(sql)
            while batch := cursor.fetchmany(20_000):
                yield batch

    def _describe(self, sql: str) -> list[Column]:
        with self.connection.cursor() as cursor:
            described = cursor.execute(f"{sql} LIMIT 0", prepare=False).description or []
        oids = ", ".join(str(column.type_code) for column in described)
        found, _ = self._run(
            f"SELECT oid, format_type(oid, NULL), typcategory FROM pg_type WHERE oid IN ({oids})"
        )
        types = {oid: (name, _KINDS.get(category, "other")) for oid, name, category in found}
        types |= {o: (types[o][0], "integer") for o in (20, 21, 23) if o in types}
        return [Column(column.name, *types[column.type_code]) for column in described]

    def tables(self) -> list[Listed]:
        with self._translated():
            rows, _ = self._run(
                "SELECT current_database(), nspname, relname, pg_table_is_visible(c.oid),"
                " relkind IN ('v', 'f')"
                " FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
                " WHERE relkind IN ('r', 'p', 'v', 'm', 'f')"
                " AND nspname NOT IN ('pg_catalog', 'information_schema')"
                " AND NOT pg_is_other_temp_schema(n.oid) ORDER BY 2, 3"
            )
        return [Listed(row[:3], *row[3:]) for row in rows if not row[2].startswith(WORK_PREFIX)]

    @contextmanager
    def working(self) -> Iterator[None]:
        if self._busy:
            yield
            return
        self._busy = True
        before = dict(self.work)
        try:
            with self._translated(), self.connection.transaction():
                for sql in self.frame()[0][1:]:
                    self._run(sql)
                yield
        except BaseException:
            self.work = before
            raise
        finally:
            self._busy = False

    def publish(self, rows: Select, name: str, replace: bool) -> int | None:
        target = self.dialect.quote(*self.dialect.table_parts(name))
        if replace:
            self.execute(f"DROP TABLE IF EXISTS {target}")
        return self.execute(f"CREATE TABLE {target} AS\n{self.complete(rows)}", rows.purpose)

    def close(self) -> None:
        names, self.work = self.work, {}
        if self._owned:
            self.connection.close()
        elif names and not self.inline:
            with suppress(psycopg.Error), self.connection.transaction():
                self._run(f"DROP TABLE IF EXISTS {', '.join(names)}")
