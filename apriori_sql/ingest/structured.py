"""Parquet and JSON, which name their own columns."""

import re
from dataclasses import replace

from ..engines.duckdb import DuckDB
from ..errors import AprioriError, InputError
from ..statements import Column, Relation, Table
from . import clues
from .grid import Grid, grid_of
from .paths import File
from .text import Text, recoded

# What DuckDB makes of JSON strings that look like something else, at times merging two.
_GUESSED = r"\b(DATE|TIME(STAMP)?( WITH TIME ZONE)?|UUID|JSON)(?=(\[\])*$)"


def read_parquet(engine: DuckDB, file: File) -> Grid:
    path = engine.dialect.literal(file.pattern)
    rows = Table(f"read_parquet({path}, hive_partitioning = false)")
    grid = _trimmed(engine, rows, _columns(engine, rows, file, "Parquet"), "Parquet")
    schema = Table(f"parquet_schema({path})")
    titles = [name for (name,) in engine.fetch(engine.dialect.select(schema, "name"))][1:]
    if len(titles) != len(grid.columns):
        return grid
    return replace(grid, titles={c.name: t for c, t in zip(grid.columns, titles, strict=True)})


def is_json(name: str, start: str) -> bool:
    named = re.search(r"(?i)\.(json|jsonl|ndjson)(\.gz)?$", name)
    return bool(start and named) or bool(re.match(r'(\[\s*)?\{\s*"|\[\s*\[|\["', start))


def read_json(engine: DuckDB, text: Text) -> Grid:
    """Records or arrays, in one array or one a line; or one object of baskets by their tid."""
    dialect = engine.dialect
    with text.opened() as stream:
        if stream.read(3) == b"\xef\xbb\xbf":
            text = recoded(engine, text, "utf-8-sig")
    file = text.reading(engine)
    if _is_keyed(text.start()):
        if any(map(clues.names_item, re.findall(r'"(\w+)"\s*:', text.start())[:50])):
            raise InputError(
                f"{text.name} holds an array for each column. Save it as records, one for each row."
            )
        size = max(1 << 24, text.path.stat().st_size * (20 if text.is_gzip else 1))
        objects = Table(f"read_json_objects({file}, maximum_object_size = {min(size, 1 << 30)})")
        rows: Relation = dialect.step("layouts/json_entries", file=objects)
        return _trimmed(engine, rows, _columns(engine, rows, text, "JSON"), "JSON")
    detect = "sample_size = -1, map_inference_threshold = -1, field_appearance_threshold = 0"
    found = _columns(engine, Table(f"read_json({file}, {detect})"), text, "JSON")
    types = {column.name: re.sub(_GUESSED, "VARCHAR", column.type) for column in found}
    declared = ", ".join(f"{dialect.literal(n)}: {dialect.literal(t)}" for n, t in types.items())
    records = str(list(types) != ["json"]).lower()
    rows = Table(f"read_json({file}, records = {records}, columns = {{{declared}}})")
    return _trimmed(engine, rows, _columns(engine, rows, text, "JSON"), "JSON")


def _is_keyed(start: str) -> bool:
    """Whether the file starts as {"T1": [...], "T2": [...] does, and not as a line of records."""
    entry = r'\s*"[^"]*"\s*:\s*\[[^][{}]*\]\s*'
    return bool(re.match(rf"\{{{entry},{entry}", start)) and not re.search(r"\}\s*\{", start)


def _columns(engine: DuckDB, rows: Relation, file: File, format: str) -> list[Column]:
    try:
        return engine.columns(rows)
    except AprioriError as error:
        reason = str(error).splitlines()[0].partition("Error: ")[2]
        raise InputError(f"{file.name} is not valid {format}: {reason}") from None


def _trimmed(engine: DuckDB, rows: Relation, columns: list[Column], format: str) -> Grid:
    selected = []
    for column in columns:
        name = engine.dialect.quote(column.name)
        trimmed = f"nullif(trim({name}), '') AS {name}"
        selected.append(trimmed if column.kind == "text" else name)
    rows = engine.dialect.select(rows, selected)
    return grid_of(engine, rows, facts=(format,), untyped=format == "JSON")
