"""DuckDB's errors in plain words, and Ctrl-C."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

import duckdb

from ..errors import DatabaseError, InputError

T = TypeVar("T")
_USERS_FAULT = (duckdb.ProgrammingError, duckdb.DataError)


def interruptibly(connection: duckdb.DuckDBPyConnection, work: Callable[[], T]) -> T:
    """DuckDB looks for Ctrl-C only between tasks, and one task can be the whole statement."""
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        try:
            while not wait([running], 0.2).done:
                pass
        finally:
            while not running.done():
                connection.interrupt()
                wait([running], 0.02)
    return running.result()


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
    if "read-only mode" in text:
        return InputError("The database is open read-only. Pass a connection that can write.")
    if isinstance(error, duckdb.OutOfMemoryException):
        return DatabaseError(f"{text}\nRaise --memory-limit or the support, or free disk space.")
    return (InputError if isinstance(error, _USERS_FAULT) else DatabaseError)(text)
