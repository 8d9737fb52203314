"""A file, frame or mapping given to --taxonomy, --labels or --rules, brought to the engine."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import Any

from ..engines.base import Engine
from ..engines.duckdb import DuckDB
from ..errors import InputError
from ..ingest.formats import read_files
from ..ingest.frames import is_frame, read_frame, read_pairs
from ..ingest.grid import Grid
from ..ingest.paths import are_paths, find_files, refuse_url, spooled
from ..ingest.tidy import mending
from ..journal import Journal
from ..options import Execution, Reading
from ..statements import Relation, Select, Table
from .cells import fitting, typed
from .notations import INTEGER


def upload(engine: Engine, given: Any, option: str) -> Relation:
    """The rows are read apart first, so that a bad file cannot end a caller's transaction."""
    label = option.strip("-").replace("-", "_") + "_given"
    with closing(DuckDB.open(Journal(), Execution())) as reader:
        try:
            rows, table = mending(_read(reader, given), False, lambda grid: _stored(reader, grid))
            again = Select(rows.text, f"The rows of {option}.") if are_paths(given) else None
            return engine.receive(label, reader, table, again)
        except InputError as error:
            raise InputError(f"{option}: {error}") from None


def _read(reader: DuckDB, given: Any) -> Grid:
    refuse_url(given)
    if are_paths(given):
        files = [spooled(reader, path) for path in find_files(given)]
        return read_files(reader, files, Reading(), is_lookup=True)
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
