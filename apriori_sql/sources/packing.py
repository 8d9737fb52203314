"""Reads the cells of a line of text as one array, where a column for each would not do."""

from dataclasses import replace

from ..engines.base import Engine
from ..ingest.raw import RawTable
from ..statements import Column
from .layout import Layout

# DuckDB's time to plan a table of text grows with the square of its columns.
MANY_COLUMNS = 100


def packed(
    engine: Engine, raw: RawTable, layout: Layout, keys: list[str], words: set[str]
) -> tuple[RawTable, Layout]:
    """Ragged or very wide text as the columns that options name, and an array of the items."""
    if not raw.lines or (layout.items and not _is_wide(raw, layout)):
        return raw, layout
    dialect, places = engine.dialect, raw.places
    array = Column(f"{engine.prefix}cells", "VARCHAR[]", "array")
    lines = raw.lines
    if layout.items:
        items = f"list_select(cells, {[places[name] for name in layout.items]})"
        lines = dialect.step("layouts/text_full_lines", lines=lines, width=max(places.values()))
        layout = replace(layout, packed=array.name)
    else:
        taken = [places[name] for name in keys]
        items = f"list_filter(cells, lambda cell, place: place NOT IN {taken})" if keys else "cells"
        layout = replace(layout, items=(array.name,))
    named = [c for c in raw.columns if c.name in keys or c.name.lower() in words]
    cells = [f"nullif(trim(cells[{places[c.name]}]), '') AS {dialect.quote(c.name)}" for c in named]
    rows = dialect.select(lines, [*cells, f"{items} AS {array.name}"])
    return replace(raw, rows=rows, columns=[*named, array]), layout


def _is_wide(raw: RawTable, layout: Layout) -> bool:
    if len(layout.items) <= MANY_COLUMNS or layout.name not in ("onehot", "categorical"):
        return False
    # Decimal commas are converted column by column.
    return layout.name == "onehot" or not any("," in c for row in raw.sample for c in row)
