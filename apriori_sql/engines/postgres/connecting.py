"""Opens a connection through libpq, and puts the server's errors into plain words."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict

from ...errors import AprioriError, DatabaseError, InputError

CONNECT_SECONDS = 10

# The text is never echoed: where it cannot be parsed, any part of it may be the password.
_MALFORMED = (
    "The PostgreSQL address is malformed. Write postgresql://USER@HOST:PORT/DATABASE, with only "
    "libpq's parameters after a ?. Put the password in ~/.pgpass or PGPASSWORD, or "
    "percent-encode it (@ as %40, / as %2F, % as %25)."
)
_WAYS_OUT: dict[type[psycopg.Error], str] = {
    errors.DiskFull: "Raise the support, or free space on the server.",
    errors.OutOfMemory: "Give a lower --memory-limit, or raise the support.",
    errors.ConfigurationLimitExceeded: "Raise the support or --memory-limit, or use --pull.",
    errors.InsufficientPrivilege: "Ask for the privilege, or connect as another role.",
    errors.SerializationFailure: "Run it again. On a standby, --pull is done sooner.",
    errors.LockNotAvailable: "Run it again when the table is free.",
}


def connect(address: str) -> psycopg.Connection[Any]:
    """Whatever the address leaves out, libpq takes from the environment and its files."""
    given = _parameters(address)
    defaults: dict[str, Any] = {"fallback_application_name": "apriori-sql"}
    if "PGCONNECT_TIMEOUT" not in os.environ:
        defaults["connect_timeout"] = CONNECT_SECONDS
    try:
        return psycopg.connect(
            **{**defaults, **given, "client_encoding": "utf8"},
            autocommit=True,
            prepare_threshold=None,
        )
    except (psycopg.Error, UnicodeError) as error:
        reason = str(error).splitlines()[0].removeprefix("connection failed: ").rstrip(".")
    raise DatabaseError(
        f"Could not connect to PostgreSQL: {' '.join(reason.split())}. Check the host, port, "
        "database and role. The password may come from ~/.pgpass or PGPASSWORD."
    )


def is_keyword(word: str) -> bool:
    return any(option.keyword.decode() == word for option in psycopg.pq.Conninfo.parse(b""))


def _parameters(address: str) -> dict[str, Any]:
    is_url = "=" not in address.partition(":")[0]
    # After a bare @ or /, libpq would take the rest of a password for a host, and name it.
    place = re.split(r"(?<=/)([^/@?]*)\?\w+=", address.partition("://")[2])[0]
    if not (is_url and re.search(r"([@/]|\?\w+=).*@", place, re.DOTALL)):
        try:
            given = conninfo_to_dict(address)
            # With its host left out, USER:PASSWORD reads as HOST:PORT.
            if re.fullmatch(r"[\d,]*", str(given.get("port", ""))):
                return given
        except psycopg.Error, UnicodeError:
            pass
    raise InputError(_MALFORMED)


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        raise _explain(error) from error


def _explain(error: psycopg.Error) -> AprioriError:
    said = error.diag
    text = (said.message_primary or str(error).splitlines()[0]).rstrip(".")
    state = error.sqlstate or ""
    if state.startswith("57P") or (not state and isinstance(error, psycopg.OperationalError)):
        return DatabaseError(
            f"The connection to PostgreSQL was lost: {text}. Run it again once the server is up."
        )
    way_out = _WAYS_OUT.get(type(error), said.message_hint)
    if isinstance(error, errors.QueryCanceled) and "timeout" in text:
        way_out = "Raise the support or the server's statement_timeout, or use --pull."
    message = " ".join(filter(None, [f"PostgreSQL: {text}.", said.message_detail, way_out]))
    mistyped = isinstance(error, psycopg.ProgrammingError | psycopg.DataError)
    refused = isinstance(error, errors.InsufficientPrivilege)
    return (InputError if mistyped and not refused else DatabaseError)(message)
