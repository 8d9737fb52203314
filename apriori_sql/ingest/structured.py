"""Parquet and JSON, which name their own columns. Their text is taken as it is."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import compress

from ..engines.duckdb import DuckDB
from ..errors import AprioriError, InputError
from ..statements import Table
from .paths import File
from .raw import RawTable, typed_table
from .text import Text
from .vocabulary import names_item

# What DuckDB makes of JSON strings that look like something else, at times merging two.
_GUESSED = r"\b(DATE|TIME(STAMP)?( WITH TIME ZONE)?|UUID|JSON)(?=(\[\])*$)"


def read_parquet(engine: DuckDB, file: File) -> RawTable:
    path = engine.dialect.literal(file.pattern)
    rows = Table(f"read_parquet({path}, hive_partitioning = false)")
    with _valid(file, "Parquet"):
        raw = typed_table(engine, rows, "Parquet")
    schema = Table(f"parquet_schema({path})")
    titles = [name for (name,) in engine.fetch(engine.dialect.select(schema, "name"))][1:]
    if len(titles) != len(raw.columns):
        return raw
    return replace(raw, titles={c.name: t for c, t in zip(raw.columns, titles, strict=True)})


def is_json(name: str, start: str) -> bool:
    named = re.search(r"(?i)\.(json|jsonl|ndjson)(\.\w+)?$", name)
    return bool(
        (start and named) or re.match(r'(\[\s*)?\{\s*"[^"]*"\s*:|\[\s*\[|\["[^\']*$', start)
    )


def read_json(engine: DuckDB, text: Text) -> RawTable:
    """Records or arrays, in one array or one a line; or one object of baskets by their tid."""
    dialect, start = engine.dialect, text.start()
    with text.opened() as stream:
        text = text.copied(engine) if stream.read(3) == b"\xef\xbb\xbf" else text
    file = text.arguments(engine)
    # {"T1": [...], "T2": [...] starts an object of baskets, unless a record follows.
    entry = r'\s*"[^"]*"\s*:\s*\[[^][{}]*\]\s*'
    is_keyed = re.match(rf"\{{{entry},{entry}", start) and not re.search(r"\}\s*\{", start)
    if is_keyed and any(map(names_item, re.findall(r'"(\w+)"\s*:', start)[:50])):
        raise InputError(f"{text.name} holds an array for each column. Save it as records.")
    with _valid(text, "JSON"):
        if is_keyed:
            size = text.path.stat().st_size * (1 if text.compression == "uncompressed" else 20)
            most = min(max(size, 1 << 24), 1 << 30)
            objects = Table(f"read_json_objects({file}, maximum_object_size = {most})")
            entries = dialect.step("layouts/json_entries", file=objects)
            return typed_table(engine, entries, "JSON", untyped=True)
        detect = "sample_size = -1, map_inference_threshold = -1, field_appearance_threshold = 0"
        found = engine.columns(Table(f"read_json({file}, {detect})"))
        types = {column.name: re.sub(_GUESSED, "VARCHAR", column.type) for column in found}
        # An integer too long for any type would be rounded. As text it keeps its digits.
        if doubles := [name for name, type in types.items() if type.startswith("DOUBLE")]:
            tests = [
                rf"bool_or({dialect.quote(n)}::TEXT ~ '.*(e\+|\d{{16}}\.).*')" for n in doubles
            ]
            (are_long,) = engine.fetch(dialect.select(_records(engine, file, types), tests))
            for name in compress(doubles, are_long):
                types[name] = types[name].replace("DOUBLE", "VARCHAR")
        return typed_table(engine, _records(engine, file, types), "JSON", untyped=True)


def _records(engine: DuckDB, file: str, types: dict[str, str]) -> Table:
    literal = engine.dialect.literal
    declared = ", ".join(f"{literal(name)}: {literal(type)}" for name, type in types.items())
    records = str(list(types) != ["json"]).lower()
    return Table(f"read_json({file}, records = {records}, columns = {{{declared}}})")


@contextmanager
def _valid(file: File, format: str) -> Iterator[None]:
    try:
        yield
    except AprioriError as error:
        reason = str(error).splitlines()[0].partition("Error: ")[2]
        raise InputError(f"{file.name} is not valid {format}: {reason}") from None
