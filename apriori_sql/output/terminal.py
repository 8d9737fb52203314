"""Rows as a table for a terminal."""

from collections.abc import Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from .text import harmless, item_list, readable

# They follow from the other columns, and make room for the items on a screen.
_IMPLIED = ("antecedent_count", "consequent_count", "size")
_IMPLIED_WHEN_NARROW = ("leverage", "conviction")
_WIDE = 120


def print_rows(
    console: Console, columns: Sequence[str], rows: Sequence[dict[str, Any]], keep: Sequence[str]
) -> None:
    """`keep` names columns that the user asked about, which are shown at any width."""
    crowded = console.width < _WIDE or len(columns) > 12
    implied = _IMPLIED + _IMPLIED_WHEN_NARROW * crowded
    shown = [name for name in columns if name not in implied or name in keep]
    # Segments and tids come before the first of these, and are names even when they are numbers.
    first = min(shown.index(name) for name in ("items", "antecedent", "rank") if name in shown)
    numeric = {
        name for name in shown[first:] if name not in ("items", "item", "antecedent", "consequent")
    }
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in shown:
        if name == "consequent":
            table.add_column("", style="dim", no_wrap=True)
        if name in numeric:
            table.add_column(Text(name), justify="right", no_wrap=True)
        else:
            table.add_column(Text(harmless(name)), style="cyan", overflow="fold", min_width=10)
    for row in rows:
        cells = []
        for name in shown:
            value = row[name]
            text = readable(name, value) if name in numeric else _name(value)
            cells += ["→"] * (name == "consequent") + [harmless(text)]
        table.add_row(*map(Text, cells))
    # Let long lines run on rather than lose a column.
    least = console.measure(table, options=console.options.update(max_width=10_000)).minimum
    needed = sum(len(name) + 2 if name in numeric else 14 for name in shown)
    console.width = max(console.width, min(least, needed) if len(shown) < 9 else needed + 8)
    console.print(table)


def _name(value: Any) -> str:
    return item_list(value) if isinstance(value, list) else "NULL" if value is None else str(value)
