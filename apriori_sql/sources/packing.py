"""Reads the cells of a line of text as one array, where a column for each would not do."""

from dataclasses import replace

from ..engines.base import Engine
from ..ingest.grid import Grid
from ..statements import Column
from .shape import Layout

# DuckDB's time to plan a table of text grows with the square of its columns.
MANY_COLUMNS = 100


def packed(
    engine: Engine, grid: Grid, shape: Layout, keys: list[str], words: set[str]
) -> tuple[Grid, Layout]:
    """Ragged or very wide text as the columns that options name, and an array of the items."""
    if not grid.ragged or (shape.items and not _is_wide(grid, shape)):
        return grid, shape
    dialect, places = engine.dialect, grid.places
    array = Column(f"{engine.prefix}cells", "VARCHAR[]", "array")
    lines = grid.ragged
    if shape.items:
        items = f"list_select(cells, {[places[name] for name in shape.items]})"
        titles = [
            f"trim(cells[{places[name]}]) = {dialect.literal(grid.title(name))}"
            for name in shape.items[-8:]
        ]
        lines = dialect.step(
            "layouts/text_full_lines",
            lines=lines,
            width=max(places.values()),
            header=" AND ".join(titles) if grid.header else None,
        )
        shape = replace(shape, packed=array.name)
    else:
        taken = [places[name] for name in keys]
        items = f"list_filter(cells, lambda cell, place: place NOT IN {taken})" if keys else "cells"
        shape = replace(shape, items=(array.name,))
    named = [c for c in grid.columns if c.name in keys or c.name.lower() in words]
    cells = [f"nullif(trim(cells[{places[c.name]}]), '') AS {dialect.quote(c.name)}" for c in named]
    rows = dialect.select(lines, [*cells, f"{items} AS {array.name}"])
    return replace(grid, rows=rows, columns=[*named, array]), shape


def _is_wide(grid: Grid, shape: Layout) -> bool:
    if len(shape.items) <= MANY_COLUMNS or shape.name not in ("onehot", "categorical"):
        return False
    # Decimal commas are converted column by column.
    return shape.name == "onehot" or not any("," in c for row in grid.sample() for c in row)
