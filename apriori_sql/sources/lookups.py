"""A file, frame or mapping given to --taxonomy, --labels or --rules, brought to the engine."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from ..engines.base import Engine
from ..engines.duckdb import DuckDB
from ..errors import InputError
from ..ingest.formats import read_files
from ..ingest.frames import is_frame, read_frame, read_pairs
from ..ingest.paths import are_paths, find_files, refuse_url, spooled, title_of
from ..ingest.raw import Hints, RawTable, counted
from ..ingest.vocabulary import form
from ..journal import Journal
from ..options import Execution
from ..statements import Relation, Table
from .cells import fitting, typed
from .notations import INTEGER

# Rules are the program's own output, so every character of them counts.
RULES = Hints(names=["antecedent"], comments=False, is_lookup=True, verbatim=True)


@dataclass(frozen=True)
class LookupFile:
    paths: Any
    hints: Hints


def upload(engine: Engine, given: Any, option: str) -> Relation:
    """The rows are read apart first, so that a bad file cannot end a caller's transaction."""
    label = option.strip("-").replace("-", "_") + "_given"
    if are_paths(given):
        given = LookupFile(given, RULES if option == "--rules" else Hints(is_lookup=True))
    with closing(DuckDB.open(Journal(), Execution())) as reader:
        try:
            title, raw = _read(reader, given)
            raw, table = raw.read(False, lambda raw: _stored(reader, raw, option))
            again = reader.dialect.select(raw.rows) if isinstance(given, LookupFile) else None
            rows = engine.receive(label, reader, table, again)
        except InputError as error:
            raise InputError(f"{option}: {error}") from None
    how, size = ", ".join([f"{raw.format}", *raw.header_note]), counted(table.rows or 0, "row(s)")
    engine.journal.on_remark(f"Read {title} for {option} as {how}: {size}, {raw.account}.")
    return rows


def _read(reader: DuckDB, given: Any) -> tuple[str, RawTable]:
    if isinstance(given, LookupFile):
        refuse_url(given.paths)
        paths = find_files(given.paths)
        return title_of(paths), read_files(reader, [spooled(reader, p) for p in paths], given.hints)
    if is_frame(given):
        return read_frame(reader, given)
    if hasattr(given, "items") and callable(given.items):
        return "the pairs", read_pairs(reader, _pairs_of(dict(given.items())))
    if isinstance(given, Iterable):
        return "the pairs", read_pairs(reader, given)
    raise InputError(f"Cannot read a {type(given).__name__}. Give a table, file, frame or dict.")


def _pairs_of(mapping: Mapping[Any, Any]) -> Iterable[tuple[Any, Any]]:
    """A child may have a list of parents."""
    for key, values in mapping.items():
        for value in values if isinstance(values, list | tuple | set) else [values]:
            yield key, value


def _stored(reader: DuckDB, raw: RawTable, option: str) -> tuple[RawTable, Table]:
    texts = {c.name: [INTEGER] for c in raw.columns if raw.untyped and c.kind == "text"}
    raw = typed(reader, raw, raw.columns, dict.fromkeys(fitting(reader, raw.rows, texts), INTEGER))
    # Rules with no header show their two sides by their brackets.
    lists = [n for n, cells in raw.cells.items() if not raw.header and form(cells[0]) == "["]
    sides = dict(zip(lists, ("antecedent", "consequent") * (option == "--rules"), strict=False))
    renamed = ", ".join(f'"{place}" AS {side}' for place, side in sides.items())
    rows = reader.dialect.select(raw.rows, f"* RENAME ({renamed})" if sides else "*")
    with reader.in_order():
        return replace(raw, rows=rows), reader.store("given", rows)
