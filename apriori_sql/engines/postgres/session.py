"""A connection's transactions, settings and raw rows. It leaves a caller's as it found them."""

import selectors
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO, Any

import psycopg
from psycopg.abc import AdaptContext, Buffer
from psycopg.adapt import Loader
from psycopg.pq import TransactionStatus
from psycopg.rows import tuple_row
from psycopg.types import TypeInfo
from psycopg.types.datetime import DateLoader, TimestampLoader, TimestamptzLoader

from ...errors import InputError
from ..base import Row
from .connecting import connect
from .settings import set_local

FIRST_USER_OID = 16384


def _or_text(usual: type[Loader]) -> type[Loader]:
    """Python's dates have no infinity, no year BC and none after 9999. Those come as text."""

    class OrText(Loader):
        def __init__(self, oid: int, context: AdaptContext | None = None) -> None:
            self._usual = usual(oid, context)

        def load(self, data: Buffer) -> Any:
            try:
                return self._usual.load(data)
            except psycopg.DataError:
                return bytes(data).decode()

    return OrText


class Session:
    def __init__(self, given: str | psycopg.Connection[Any]) -> None:
        self.owned = isinstance(given, str)
        self.connection = connect(given) if isinstance(given, str) else given
        if self.connection.closed:
            raise InputError("The connection is closed. Pass an open one, or a URL.")
        # Whatever cursors and rows the caller's connection makes, ours are plain.
        self._cursor = psycopg.Cursor(self.connection, row_factory=tuple_row)
        self._cursor.adapters.register_loader("date", _or_text(DateLoader))
        self._cursor.adapters.register_loader("timestamp", _or_text(TimestampLoader))
        self._cursor.adapters.register_loader("timestamptz", _or_text(TimestamptzLoader))
        self._known_types: set[int] = set()
        # Whether we are a savepoint in the caller's transaction, and what it had set.
        self.nested = False
        self._theirs: dict[str, str] = {}

    @property
    def healthy(self) -> bool:
        """Whether a transaction is open and can go on."""
        return self.connection.info.transaction_status == TransactionStatus.INTRANS

    def run(self, sql: str) -> tuple[list[Row], int | None]:
        cursor = self._cursor.execute(sql, prepare=False)
        if cursor.description is None:
            return [], cursor.rowcount if cursor.rowcount >= 0 else None
        self._learn_arrays({column.type_code for column in cursor.description})
        return cursor.fetchall(), None

    def ask(self, sql: str, *values: object) -> list[Row]:
        with psycopg.Cursor(self.connection, row_factory=tuple_row) as cursor:
            return cursor.execute(sql, values, prepare=False).fetchall()

    def shape(self, select: str) -> list[tuple[str, int, int]]:
        """The name, type and type modifier of each column. No row is read."""
        result = self._cursor.execute(f"{select}\nLIMIT 0", prepare=False).pgresult
        assert result is not None
        return [
            (column.name, column.type_code, result.fmod(place))
            for place, column in enumerate(self._cursor.description or [])
        ]

    def _learn_arrays(self, types: set[int]) -> None:
        """psycopg would give an array of enums or domains as one string."""
        new = [oid for oid in types - self._known_types if oid >= FIRST_USER_OID]
        self._known_types |= types
        if new:
            arrays = "SELECT typname, typbasetype, typarray FROM pg_type WHERE typarray = ANY(%s)"
            for name, base, array in self.ask(arrays, new):
                TypeInfo(name, base or self._cursor.adapters.types["text"].oid, array).register(
                    self._cursor
                )

    def begin(self) -> None:
        """Open a transaction with one snapshot, or a savepoint in the caller's."""
        status = self.connection.info.transaction_status
        if status == TransactionStatus.INERROR:
            raise InputError("The connection's transaction has failed. Roll it back first.")
        self.nested, self._theirs = status != TransactionStatus.IDLE, {}
        if self.nested:
            self.run("SAVEPOINT apriori_sql")
        else:
            # Unless in autocommit, psycopg has just said BEGIN itself.
            start = "BEGIN" if self.connection.autocommit else "SET TRANSACTION"
            read_only = " READ ONLY" * bool(self.connection.read_only)
            self.run(f"{start} ISOLATION LEVEL REPEATABLE READ{read_only}")

    def set(self, settings: Mapping[str, str]) -> None:
        """Settings that last until `end`. A pooler passes no others on safely."""
        if self.nested:
            asked = ", ".join(f"current_setting('{name}')" for name in settings)
            values = (_text(value) for value in self.run(f"SELECT {asked}")[0][0])
            self._theirs = dict(zip(settings, values, strict=True)) | self._theirs
        self.run(";".join(set_local(settings)))

    def end(self) -> None:
        """Keep what was done or, after an error, undo it and nothing else."""
        if self.healthy and self.nested:
            self.run(";".join([*set_local(self._theirs), "RELEASE apriori_sql"]))
        elif self.healthy:
            self.connection.commit()
        else:
            # The connection may be gone, and the error that says so is already on its way.
            with suppress(psycopg.Error):
                if self.nested:
                    self.run("ROLLBACK TO apriori_sql; RELEASE apriori_sql")
                else:
                    self.connection.rollback()

    @contextmanager
    def attempt(self, keep: bool = True) -> Iterator[None]:
        """What happens inside is whole or undone, and the transaction goes on."""
        undo = "ROLLBACK TO apriori_sql_attempt; RELEASE apriori_sql_attempt"
        self.run("SAVEPOINT apriori_sql_attempt")
        try:
            yield
        except BaseException:
            with suppress(psycopg.Error):
                self.run(undo)
            raise
        self.run("RELEASE apriori_sql_attempt" if keep else undo)

    def copy_in(self, sql: str, file: IO[bytes]) -> int:
        with self._cursor.copy(sql) as copy:
            while block := file.read(1 << 20):
                copy.write(block)
        return self._cursor.rowcount

    def copy_out(self, sql: str, file: IO[bytes]) -> int:
        libpq = self.connection.pgconn
        # Leaving this block early cancels the statement.
        with self._cursor.copy(sql):
            self._drain(file)
            outcome, *_ = iter(libpq.get_result, None)
        if outcome.command_tuples is None:
            raise psycopg.errors.error_from_result(outcome)
        return outcome.command_tuples

    def _drain(self, file: IO[bytes]) -> None:
        """Rows come one by one. Straight from libpq, that is five times as fast as `Copy`."""
        libpq = self.connection.pgconn
        receive, write = libpq.get_copy_data, file.write
        with selectors.DefaultSelector() as selector:
            selector.register(libpq.socket, selectors.EVENT_READ)
            while True:
                size, row = receive(1)
                if size > 0:
                    write(row)
                elif size < 0:
                    return
                else:
                    selector.select(0.1)
                    libpq.consume_input()


def _text(value: str | bytes) -> str:
    # Until the encoding is set, a SQL_ASCII database gives bytes.
    return value.decode() if isinstance(value, bytes) else value
