"""Which tables a run has read, and whether it saw them in one state."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from psycopg import errors

from ...errors import DatabaseError, listing
from ..base import WORK_PREFIX, Row
from .session import FIRST_USER_OID, Session

# pg_class shows each table as our snapshot has it, and the functions show it as it is now.
_HELD = f"""\
SELECT DISTINCT relation, here.identity,
  pg_stat_get_xact_numscans(relation) + (SELECT coalesce(sum(
    pg_stat_get_xact_numscans(indexrelid)), 0) FROM pg_index WHERE indrelid = relation),
  CASE WHEN seen.oid IS NULL THEN pg_relation_size(relation) > 0
    ELSE relfilenode <> coalesce(pg_relation_filenode(relation), 0)
      OR quote_ident(relname) <> here.name
      OR relkind = 'r' AND relispartition <> (pg_partition_root(relation) IS NOT NULL) END,
  here.type IN ('table', 'view') AND has_table_privilege(relation, 'SELECT')
FROM pg_locks LEFT JOIN pg_class AS seen ON seen.oid = relation,
  pg_identify_object(CAST('pg_class' AS regclass), relation, 0) AS here
WHERE pid = pg_backend_pid() AND mode = 'AccessShareLock' AND relation >= {FIRST_USER_OID}
  AND here.type IN ('table', 'view', 'materialized view', 'foreign table')
  AND strpos(here.identity, '.{WORK_PREFIX}') = 0"""
_FAMILY = """\
WITH RECURSIVE read AS (SELECT unnest(CAST(%s AS oid[])) AS id),
  up AS (TABLE read UNION SELECT inhparent FROM up JOIN pg_inherits ON inhrelid = id),
  down AS (TABLE read UNION SELECT inhrelid FROM down JOIN pg_inherits ON inhparent = id)
SELECT current_database(), nspname, relname
FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
WHERE c.oid IN (TABLE up UNION TABLE down)"""


class Held(NamedTuple):
    oid: int
    name: str
    scans: int
    reloaded: bool
    # One that is not comes with its parent or view.
    lockable: bool


class Reads:
    """The transaction's locks tell what was read, also behind views and inside functions."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.tables: dict[int, Held] = {}
        # How often the transaction had scanned each table that it held, when we last looked.
        self._scans: dict[int, int] = {}

    def lock(self) -> None:
        """Wait for any reload of the tables read so far. This takes no snapshot."""
        if names := [table.name for table in self.tables.values() if table.lockable]:
            # If one is gone by now, `note` still tells whether the snapshot will do.
            with suppress(errors.ProgrammingError), self._session.attempt():
                self._session.run(f"LOCK TABLE {', '.join(names)} IN ACCESS SHARE MODE")

    def disown(self, fresh: bool = False) -> None:
        """What the transaction holds by now is not of the run's reading. If `fresh`, nothing."""
        self._scans = {} if fresh else {table.oid: table.scans for table in self._held()}

    def note(self) -> list[str]:
        """Add what was read since the last look, and name what the snapshot cannot show.

        TRUNCATE and most of ALTER TABLE leave nothing for an older snapshot to see.
        """
        held = self._held()
        ours = [table for table in held if table.scans != self._scans.get(table.oid)]
        self._scans = {table.oid: table.scans for table in held}
        self.tables |= {table.oid: table for table in ours}
        return [table.name for table in held if table.reloaded and table.oid in self.tables]

    def check(self) -> None:
        if reloaded := self.note():
            raise reload_error(reloaded)

    def family(self) -> set[tuple[str, ...]]:
        """The tables read, and those that share rows with them as parents or partitions."""
        return set(self._session.ask(_FAMILY, list(self.tables)))

    def _held(self) -> list[Held]:
        return [Held(*row) for row in self._session.run(_HELD)[0]]


def reload_error(tables: Iterable[str]) -> DatabaseError:
    return DatabaseError(
        f"Another session reloaded {listing(tables)} after this transaction began, so its rows "
        "cannot be seen. Run it again, in a new transaction."
    )


class Checksums:
    """Where neither a snapshot nor a copy lasts, these show that the source stays as it was."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._sums: dict[str, list[Row]] = {}
        # The server's state when the sums were last known to hold.
        self._state: list[Row] = []

    def watch(self, select: str) -> None:
        if select not in self._sums:
            self._state = self._state or self._current_state()
            self._sums[select] = self._sum(select)

    def check(self) -> None:
        if not self._sums or (state := self._current_state()) == self._state:
            return
        if any(self._sum(select) != first for select, first in self._sums.items()):
            raise DatabaseError(
                "The source changed while it was in use, and this connection can keep no copy of "
                "it. Pass a URL, or set the connection's isolation_level to REPEATABLE READ and "
                "work inside `with connection.transaction():`."
            )
        self._state = state

    def _current_state(self) -> list[Row]:
        """The same twice only if nobody wrote between: a writing transaction's differs always."""
        return self._session.ask(
            "SELECT CAST(pg_current_snapshot() AS text), CASE WHEN"
            " pg_current_xact_id_if_assigned() IS NOT NULL THEN clock_timestamp() END"
        )

    def _sum(self, select: str) -> list[Row]:
        hashed = 'hashtextextended(CAST(ROW(step.*) AS text) COLLATE "C", 0)'
        with self._session.attempt():
            return self._session.run(f"SELECT sum({hashed}) FROM ({select}\n) AS step")[0]
