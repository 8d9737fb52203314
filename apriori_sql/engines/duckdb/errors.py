"""DuckDB's errors in plain words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from ...errors import DatabaseError, InputError

_USERS_FAULT = (duckdb.ProgrammingError, duckdb.DataError)


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except duckdb.InterruptException:
        raise DatabaseError("DuckDB cancelled the statement.") from None
    except duckdb.Error as error:
        raise _explain(error) from error
    except RuntimeError as error:
        if "Query interrupted" in str(error):
            raise KeyboardInterrupt from None
        raise


def _explain(error: duckdb.Error) -> Exception:
    text = re.split(r"\n+LINE \d+:|\n+Possible solutions", str(error))[0].strip()
    if "Could not set lock" in text:
        holder = re.search(r"held in (.*?\(PID \d+\))", text)
        program = holder[1] if holder else "another program"
        return DatabaseError(f"The file is locked by {program}. Close it there, or mine a copy.")
    if isinstance(error, duckdb.ConnectionException) and "configuration" in text:
        return DatabaseError("The file is already open in this process. Pass that connection.")
    if "write-write conflict" in text:
        return DatabaseError("Another connection was writing the same table. Run it again.")
    if "read-only mode" in text:
        return InputError("The database is open read-only. Pass a connection that can write.")
    if schema := re.search(r"Schema with name (.+) does not exist", text):
        return InputError(f"There is no schema {schema[1]}. Check the name, or create it.")
    if isinstance(error, duckdb.OutOfMemoryException):
        return DatabaseError(f"{text}\nRaise --memory-limit or the support, or free disk space.")
    return (InputError if isinstance(error, _USERS_FAULT) else DatabaseError)(text)
