"""The engine: where work tables live, and for how long."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import IO, Any

import psycopg

from ...errors import InputError
from ...journal import Journal
from ...options import Execution
from ...statements import Column, Relation, Select, Table
from ..base import Existing, Listed, Row
from ..parts import side_by_side
from ..server import Server
from . import catalog, parallel, settings
from .connecting import translated
from .dialect import PostgresDialect, drop_all
from .keeping import Keeper
from .publishing import Target
from .reading import Checksums, Reads, reload_error
from .session import Session
lazy from ..duckdb.engine import DuckDB
lazy from .transfer import for_postgres, from_postgres

BATCH_ROWS = 20_000
# A run in one process that takes this long is told of more.
LONG_SECONDS = 10


class Postgres(Server):
    dialect: PostgresDialect = PostgresDialect()
    title = "PostgreSQL"
    access: catalog.Access

    def __init__(
        self, source: str | psycopg.Connection[Any], journal: Journal, options: Execution
    ) -> None:
        super().__init__(journal)
        self.planning = settings.planning(options)
        self._options = options
        self._settings = self.planning | settings.TRANSPORT
        self._schema: str | None = None
        # How many processes may help ours with a step over work tables.
        self._workers = 0
        self._serial_seconds = 0.0
        self._keeper: Keeper | None = None
        self._surveyed = self._in_transaction = self._is_writing = False
        self.session = Session(source)
        self._reads = Reads(self.session)
        # Only where each call reads the source anew.
        self._checksums: Checksums | None = None
        self._reserved: str | None = None
        # Whether the transaction has given no row yet, so that another may take its place.
        self._unused = False
        # Whether it locked the tables that are read before it took its snapshot.
        self._locked = False

    def frame(self) -> tuple[list[str], list[str]]:
        return self.dialect.frame([] if self.inline else list(self.work), self.planning)

    # Transactions

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        with translated():
            try:
                if not self._in_transaction:
                    self._begin()
                yield
                self._check_one_state()
            finally:
                if not (self.session.owned and self._needs_transaction and self.session.healthy):
                    self._end()

    @property
    def _needs_transaction(self) -> bool:
        """Whether the work so far is of no use once the transaction ends."""
        return bool(self.work) and (self.inline or self.access.pooled or bool(self._schema))

    def _begin(self, locking: bool = False) -> None:
        self.session.begin()
        self._in_transaction, self._unused = True, not self.session.nested
        self.session.set(self._settings)
        # The first SELECT takes the snapshot, which must come after any wait for a lock.
        if self._reserved:
            self.session.run(f"LOCK TABLE {self._reserved} IN SHARE ROW EXCLUSIVE MODE")
        self._locked = locking
        if locking:
            self._reads.lock()
        self._reads.disown(fresh=not self.session.nested)
        self.access = catalog.access(self.session)
        if not self._surveyed:
            self._survey()
            self._surveyed = True
        self.has_snapshot = self.access.one_snapshot and not self._checksums
        if self.work and self.inline:
            # A new snapshot. On a caller's connection, the checksums show that it is alike.
            self.epoch += self.session.owned
            if self._keeper:
                self._keeper.give_up()
        elif self.work and not catalog.all_exist(self.session, list(self.work)):
            # They went with a transaction, ours or the caller's.
            self.execute(drop_all(list(self.work)))
            self.work.clear()
            self.epoch += 1

    def _survey(self) -> None:
        """Settle what is the same for every transaction."""
        session, access, options = self.session, self.access, self._options
        pulled = self.inline
        with suppress(psycopg.Error), session.attempt():
            session.set(settings.WATCHFUL)
            self._settings |= settings.WATCHFUL
        if options.work_schema:
            access.check_writable("--work-schema")
            named = self.dialect.table_parts(options.work_schema)[-1]
            self._work_in(catalog.writable_schema(session, named, "--work-schema"))
        elif (access.read_only or not access.may_create_temp) and not self.inline:
            self.inline = True
            if session.owned:
                self._keeper = Keeper(self, settings.kept_bytes(options))
            else:
                self._repeat_steps()
        elif session.owned and not access.pooled:
            session.run(f"SET temp_buffers = '{settings.temp_buffers(options)}'")
        if (access.pooled or self._schema) and not (session.owned or session.nested or self.inline):
            self.journal.notice(
                "Work tables cannot outlast a transaction here, so each call mines again. "
                "To mine once, work inside `with connection.transaction():`, or pass a URL."
            )
        if (self.inline or access.pooled or self._schema) and not (session.owned or pulled):
            self._checksums = Checksums(session)

    def _repeat_steps(self) -> None:
        self._keeper, self.planning = None, settings.planning(self._options, inline=True)
        self._settings |= self.planning
        self.session.set(self.planning)
        self.journal.on_remark(
            f"No work table can be created ({self.access.read_only or 'no TEMP privilege'}), so "
            "each level repeats the steps before it inside the server. --pull is faster."
        )

    def _work_in(self, schema: str) -> None:
        """Only there can other processes read the work tables."""
        self._schema = schema
        self._workers, sharing = parallel.allowed(self.session, self._options.threads)
        self.planning = settings.planning(self._options, processes=self._workers + 1) | sharing
        self._settings |= self.planning
        self.session.set(self.planning)

    def _lock_first(self, known: int) -> None:
        """Start again, with the locks before the snapshot, if over `known` tables are now read."""
        reloaded = self._reads.note()
        if (reloaded or len(self._reads.tables) > known) and self._may_start_again:
            self._end()
            self._begin(locking=True)
        elif reloaded:
            raise reload_error(reloaded)

    @property
    def _may_start_again(self) -> bool:
        return self._unused and not self._needs_transaction

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with translated():
            if self._may_start_again and not self._locked:
                self._end()
                self._begin(locking=True)
        yield
        with translated():
            self._reads.check()

    @contextmanager
    def aside(self) -> Iterator[None]:
        with translated():
            self._reads.check()
        yield
        with translated():
            self._reads.disown()

    def _check_one_state(self) -> None:
        if self.session.healthy:
            self._reads.check()
            if self._checksums:
                self._checksums.check()

    def _end(self) -> None:
        if not self._in_transaction:
            return
        self._in_transaction = False
        try:
            if self._schema and self.session.healthy and not self.session.nested:
                # Once committed, they would outlive a client that is killed.
                self._drop_present()
        finally:
            self.session.end()

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self.resources.close()
        if self.session.owned:
            self._in_transaction = False
            self.session.connection.close()
        elif not self.inline:
            # If the connection is closed or its transaction has failed, nothing can be run.
            with suppress(psycopg.Error, InputError):
                self.session.begin()
                try:
                    self.session.set(settings.TRANSPORT)
                    self._drop_present()
                finally:
                    self.session.end()

    # Work tables

    def store(self, label: str, select: Select) -> Table:
        if self._checksums and self.prefix not in select.text:
            with translated():
                self._checksums.watch(select.sql)
        table = super().store(label, select)
        if not self._keeper:
            return table
        if kept := self._keeper.keep(table.name):
            return kept
        self._keeper.give_up()
        with translated():
            self._repeat_steps()
        return table

    def drop(self, *relations: Relation | None) -> None:
        super().drop(*relations)
        for table in relations:
            if self._keeper and isinstance(table, Table) and not self.keeps_work:
                self._keeper.free(table.name)

    def processes(self, rows: int) -> int:
        return min(self._workers, rows // parallel.ROWS_A_PROCESS) + 1

    def rounds(self, rows: int) -> int:
        return rows // (self.processes(rows) * settings.join_rows(self.planning)) + 1

    def _store_parts(self, label: str, parts: Sequence[Select]) -> Table:
        whole, asking = side_by_side(parts), None
        if len(parts) == 1:
            return self.store(label, whole)
        if (workers := len(parts) - 1) > parallel.planned_for(len(parts)):
            asking = self.store("workers", parallel.ASKING)
            self.execute(parallel.asking(asking.name, workers))
            with translated():
                whole = parallel.beside(whole, asking.name, len(self.session.shape(parts[0].sql)))
        self._execute_all(settings.set_local(parallel.WHOLE_SCANS))
        table = self.store(label, whole)
        self._execute_all(settings.set_local(parallel.SHARED_SCANS))
        self.drop(asking)
        return table

    def _work_name(self, label: str) -> str:
        name = super()._work_name(label)
        return f"{self.dialect.quote(self._schema)}.{name}" if self._schema else name

    def _create(self, name: str, select: Select) -> int | None:
        create, analyze = self.dialect.creation(name, select.sql)
        if self._schema:
            create = create.replace("TEMP", "UNLOGGED", 1)
        elif self.access.pooled:
            create = create.replace(" AS", " ON COMMIT DROP AS", 1)
        rows = self.execute(create, select.purpose)
        self._note_serial(self.journal.statements[-1].seconds or 0)
        self.execute(analyze)
        return rows

    def _note_serial(self, seconds: float) -> None:
        before, self._serial_seconds = self._serial_seconds, self._serial_seconds + seconds
        if before < LONG_SECONDS <= self._serial_seconds and not self._workers:
            if self._schema and not self._options.threads:
                self.journal.on_remark("The server allows no parallel workers. --threads N does.")
            elif not self._schema and self._options.threads != 1:
                self.journal.on_remark(
                    "Only one process can read temporary tables. To use more of the server's "
                    "cores, name a schema where you may create tables, with --work-schema."
                )

    def _drop(self, name: str) -> None:
        # DROP alone would keep the disk space until the transaction ends.
        self.execute(f"TRUNCATE {name}; DROP TABLE {name}")

    def _drop_present(self) -> None:
        if names := catalog.work_tables(self.session, self.prefix):
            self.session.run(drop_all(names))

    # Reading

    def _translated(self) -> AbstractContextManager[None]:
        return translated()

    def _run(self, sql: str) -> tuple[list[Row], int | None]:
        self._unused = False
        return self.session.run(sql)

    def fetch(self, select: Select) -> list[Row]:
        with translated(), self.session.attempt():
            return super().fetch(select)

    def _stream(self, sql: str) -> Iterator[list[Row]]:
        cursor = f"{self.prefix}cursor_{len(self.journal.statements)}"
        self._run(f"DECLARE {cursor} NO SCROLL CURSOR FOR {sql}")
        while batch := self._run(f"FETCH {BATCH_ROWS} FROM {cursor}")[0]:
            yield batch
        self._run(f"CLOSE {cursor}")
        self._check_one_state()

    def copy_to(self, local: DuckDB, rows: Select, label: str) -> Table:
        return from_postgres(partial(self._export, rows), self.columns(rows), local, label)

    def _export(self, rows: Select, cells: list[str], file: IO[bytes]) -> str:
        copy = f"COPY ({self.complete(self.dialect.select(rows, cells))}) TO STDOUT (FORMAT csv)"
        with self.recording(copy, rows.purpose, "result") as statement:
            self._unused = False
            statement.rows = self.session.copy_out(copy, file)
            self._check_one_state()
        return copy

    def _describe(self, sql: str) -> list[Column]:
        known = len(self._reads.tables)
        with self.session.attempt():
            self.session.shape(sql)
        self._lock_first(known)
        with self.session.attempt():
            columns = catalog.columns(self.session, sql)
        self._reads.check()
        if narrowed := catalog.narrowed(self.session, sql):
            self.journal.notice(
                f"Row-level security applies to {narrowed}: only the rows that it shows are used."
            )
        return columns

    def tables(self) -> list[Listed]:
        with translated():
            return catalog.tables(self.session)

    def tables_read(self) -> set[tuple[str, ...]]:
        with translated():
            self._reads.check()
            return self._reads.family()

    # Writing

    def check_publishing(self, name: str) -> None:
        self.access.check_writable("--into")
        with translated():
            Target(self, self.session, name).check()
            # A caller's connection would lose unlogged tables between calls.
            is_free = self.session.owned and not (self._schema or self.work or self.inline)
            if is_free and parallel.allowed(self.session, self._options.threads)[0]:
                *schema, _ = self.dialect.table_parts(name)
                with suppress(InputError):
                    named = schema[-1] if schema else None
                    self._work_in(catalog.writable_schema(self.session, named, "--into"))

    def reserve(self, name: str) -> None:
        if self.session.nested and self.access.one_snapshot:
            raise InputError(
                f"Your transaction may not see the newest rows of {name}. Commit it first, or "
                "use READ COMMITTED."
            )
        with translated():
            self._end()
            self._reserved = self.dialect.table_name(name)
            self._begin(locking=True)

    def write(self, rows: Select, name: str, existing: Existing, comment: str | None) -> int | None:
        with self._writing(name, comment) as target:
            return target.select_into(rows, existing)

    def write_from(
        self, origin: DuckDB, rows: Select, name: str, existing: Existing, comment: str | None
    ) -> int:
        with for_postgres(origin, rows) as (file, columns), self._writing(name, comment) as target:
            return target.copy_into(file, columns, existing)

    @contextmanager
    def _writing(self, name: str, comment: str | None) -> Iterator[Target]:
        with self.whole():
            yield (target := Target(self, self.session, name))
            target.describe_as(comment)

    @contextmanager
    def whole(self) -> Iterator[None]:
        """On our own connection, it is also committed."""
        nested, self._is_writing, self._unused = self._is_writing, True, False
        with translated():
            try:
                self._reads.check()
                with self.undoable(), self.session.attempt():
                    yield
                    self._reads.disown()
                    self._check_one_state()
            finally:
                self._is_writing, self._reserved = nested, None
            if self.session.owned and not nested:
                self._end()
                self._begin()
