"""What the server says about itself, its tables and their columns."""

from dataclasses import dataclass

from psycopg.errors import InsufficientPrivilege

from ...errors import DatabaseError, InputError, unknown
from ...statements import Column, Kind
from ..base import WORK_PREFIX, Listed
from .session import Session

OLDEST_VERSION = 14

_KINDS: dict[str, Kind] = {"A": "array", "S": "text", "B": "boolean", "N": "number"}
_INTEGERS = ("smallint", "integer", "bigint")
IS_OWNER = "SELECT 1 FROM pg_class WHERE oid = to_regclass(%s) AND pg_has_role(relowner, 'USAGE')"
_USERS_SCHEMA = "nspname NOT IN ('pg_catalog', 'information_schema')"


@dataclass(frozen=True)
class Access:
    # Why nothing at all can be written, if that is so.
    read_only: str | None
    may_create_temp: bool
    # Whether another client may get this server session when the transaction ends.
    pooled: bool
    one_snapshot: bool

    def check_writable(self, option: str) -> None:
        if self.read_only:
            raise InputError(
                f"{option} must write, and {self.read_only}. "
                "Leave it out, or connect where you may write."
            )


def access(session: Session) -> Access:
    info = session.connection.info
    if info.server_version < OLDEST_VERSION * 10_000:
        raise DatabaseError(
            f"This is PostgreSQL {info.server_version // 10_000}. "
            f"Use version {OLDEST_VERSION} or later."
        )
    ((standby, read_only, temp, process, one_snapshot),) = session.ask(
        "SELECT pg_is_in_recovery(), current_setting('transaction_read_only') = 'on',"
        " has_database_privilege(current_database(), 'TEMP'), pg_backend_pid(),"
        " current_setting('transaction_isolation') IN ('repeatable read', 'serializable')"
    )
    why = "the server is a standby" if standby else "the session is read-only"
    # A pooler gives its clients a process number of its own making.
    return Access(why if read_only else None, temp, process != info.backend_pid, one_snapshot)


def tables(session: Session) -> list[Listed]:
    rows = session.ask(
        "SELECT current_database(), nspname, relname, pg_table_is_visible(c.oid),"
        " relkind IN ('v', 'f')"
        " FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
        f" WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND {_USERS_SCHEMA}"
        " AND NOT pg_is_other_temp_schema(n.oid) AND NOT starts_with(relname, %s)"
        " ORDER BY 2, 3",
        WORK_PREFIX,
    )
    return [Listed(row[:3], *row[3:]) for row in rows]


def narrowed(session: Session, select: str) -> str | None:
    """A table whose row-level security narrows the SELECT, if any does."""
    try:
        with session.attempt(keep=False):
            # With this off, the server refuses what a policy would narrow, also behind a view.
            session.run("SET LOCAL row_security = off")
            session.shape(select)
    except InsufficientPrivilege as refusal:
        table = (refusal.diag.message_primary or "").partition('"')[2].rpartition('"')[0]
        return table or "the source"
    return None


def columns(session: Session, select: str) -> list[Column]:
    """A domain is described as the type behind it, in an array too."""
    shape = session.shape(select)
    types = session.ask(
        "SELECT coalesce(format_type(element.typbasetype, element.typtypmod) || '[]',"
        " format_type(t.oid, modifier)), CAST(t.typcategory AS text)"
        " FROM unnest(CAST(%s AS oid[]), CAST(%s AS integer[]))"
        " WITH ORDINALITY AS c (type, modifier, place)"
        " JOIN pg_type t ON t.oid = type"
        " LEFT JOIN pg_type element ON element.oid = t.typelem AND element.typtype = 'd'"
        " ORDER BY place",
        [type for _, type, _ in shape],
        [modifier for *_, modifier in shape],
    )
    return [
        Column(name, type, "integer" if type in _INTEGERS else _KINDS.get(category, "other"))
        for (name, *_), (type, category) in zip(shape, types, strict=True)
    ]


def all_exist(session: Session, names: list[str]) -> bool:
    absent = "SELECT 1 FROM unnest(CAST(%s AS text[])) AS name WHERE to_regclass(name) IS NULL"
    return not session.ask(absent, names)


def work_tables(session: Session, prefix: str) -> list[str]:
    rows = session.ask(
        "SELECT CAST(CAST(oid AS regclass) AS text) FROM pg_class"
        " WHERE relname BETWEEN %s AND %s AND relkind = 'r'",
        prefix,
        prefix + "~",
    )
    return [name for (name,) in rows]


def writable_schema(session: Session, name: str | None, option: str) -> str:
    """The schema of that name, or the default one, once sure that we may create tables in it."""
    may_create: dict[str, bool] = dict(
        session.ask(
            "SELECT nspname, has_schema_privilege(oid, 'CREATE') FROM pg_namespace"
            f" WHERE {_USERS_SCHEMA} AND NOT starts_with(nspname, 'pg_')"
        )
    )
    name = name or session.ask("SELECT current_schema()")[0][0] or "public"
    if name not in may_create:
        raise unknown("schema", name, may_create)
    if not may_create[name]:
        others = ", ".join(schema for schema, may in may_create.items() if may)
        raise InputError(
            f"{option} needs the CREATE privilege on the schema {name}. "
            + (f"This role has it on: {others}." if others else "This role has it on none.")
        )
    return name
