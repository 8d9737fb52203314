"""A file, frame or mapping given to --taxonomy, --labels or --rules, brought to the engine."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import Any

from ..engines.base import Engine
from ..engines.duckdb import DuckDB
from ..errors import InputError
from ..journal import Journal
from ..options import Options
from ..statements.relations import Relation, Select, Table
from ..statements.values import literal_rows
from .cells import fitting, typed
from .files.formats import read_files
from .files.paths import are_paths, find_files, spooled
from .files.tidy import mending
from .frames import is_frame, read_frame, read_pairs
from .grid import Grid
from .notations import INTEGER
from .opening import refuse_url

# DuckDB is slow to parse more rows than this, and can be handed them directly.
DUCKDB_LITERALS = 2000
# Any other engine gets them in one statement.
MAX_LITERALS = 1_000_000


def upload(engine: Engine, given: Any, option: str) -> Relation:
    """The rows are read apart first, so that a bad file cannot end a caller's transaction."""
    label = option.strip("-").replace("-", "_") + "_given"
    purpose = f"The rows of {option}."
    with closing(DuckDB.open(":memory:", Journal(), Options())) as reader:
        try:
            rows, table = mending(_read(reader, given), False, lambda grid: _stored(reader, grid))
        except InputError as error:
            raise InputError(f"{option}: {error}") from None
        size = reader.size(table)
        if isinstance(engine, DuckDB) and are_paths(given):
            return engine.store(label, Select(rows.text, purpose))
        if isinstance(engine, DuckDB) and size > DUCKDB_LITERALS:
            from ..engines.transfer import copy_to_duckdb

            return copy_to_duckdb(
                reader,
                reader.dialect.select(table),
                engine,
                f"{label}_{len(engine.journal.statements)}",
            )
        if size > MAX_LITERALS:
            raise InputError(
                f"{option} has {size:,} rows, and at most {MAX_LITERALS:,} can be sent. "
                "Put them in a table of the database, and give its name."
            )
        types = {column.name: _portable(column.type) for column in reader.columns(table)}
        values = reader.fetch(reader.dialect.select(table))
        return engine.store(label, literal_rows(engine.dialect, types, values, purpose))


def _read(reader: DuckDB, given: Any) -> Grid:
    refuse_url(given)
    if are_paths(given):
        files = [spooled(reader, path) for path in find_files(given)]
        return read_files(reader, files, Options(), is_lookup=True)
    if is_frame(given):
        return read_frame(reader, given)[1]
    if hasattr(given, "items") and callable(given.items):
        return read_pairs(reader, _pairs_of(dict(given.items())))
    if isinstance(given, Iterable):
        return read_pairs(reader, given)
    raise InputError(f"Cannot read a {type(given).__name__}. Give a table, file, frame or dict.")


def _pairs_of(mapping: Mapping[Any, Any]) -> Iterable[tuple[Any, Any]]:
    """A child may have a list of parents."""
    for key, values in mapping.items():
        for value in values if isinstance(values, list | tuple | set) else [values]:
            yield key, value


def _stored(reader: DuckDB, grid: Grid) -> tuple[Select, Table]:
    texts = {c.name: [INTEGER] for c in grid.columns if grid.untyped and c.kind == "text"}
    integers = dict.fromkeys(fitting(reader, grid.rows, texts), INTEGER)
    rows = typed(reader, grid, grid.columns, integers).rows
    assert isinstance(rows, Select)
    with reader.in_order():
        return rows, reader.store("given", rows)


def _portable(type: str) -> str:
    """The nearest type that every engine has."""
    base, brackets = type.removesuffix("[]"), "[]" * type.endswith("[]")
    if base.endswith(("INT", "INTEGER")):
        return f"BIGINT{brackets}"
    known = base.startswith(("DOUBLE", "FLOAT", "DECIMAL", "BOOLEAN", "DATE", "TIMESTAMP"))
    return (base if known else "TEXT") + brackets
