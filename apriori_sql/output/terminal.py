"""Rows as a table for a terminal."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from .text import harmless, named, readable

# They follow from the other columns, and make room for the items on a screen.
_IMPLIED = ("antecedent_count", "consequent_count", "size")
_IMPLIED_WHEN_CROWDED = ("leverage", "conviction", "antecedent_value", "consequent_value")
# With labels, they end a result.
_CODES = ("item_code", "item_codes", "antecedent_codes", "consequent_codes")
_NUMBER, _ARROW = "#", "→"
_GAP = 2
# Measures move to a table below rather than fold names narrower than the first width.
# Once some must move, names get the second.
_SQUEEZED, _AT_EASE = 12, 28


def print_rows(
    console: Console,
    columns: Sequence[str],
    rows: Sequence[dict[str, Any]],
    keep: Sequence[str],
    numeric: Sequence[str],
) -> None:
    """`numeric` are the figures. `keep` were asked about, and are shown at any width."""
    if not rows:
        return
    asked = {name.lower() for name in keep}
    while columns[-1] in _CODES:
        columns = columns[:-1]

    def column(name: str) -> _Column:
        if name in numeric:
            return _Column(name, [[readable(name, row[name])] for row in rows], "figure")
        return _Column(name, [_parts(row[name]) for row in rows], "name")

    def without(implied: Sequence[str]) -> list[_Column]:
        return [column(n) for n in columns if n not in implied or n not in numeric or n in asked]

    shown = without(_IMPLIED)
    if sum(each.width + _GAP for each in shown) + _GAP > console.width and "all" not in asked:
        shown = without(_IMPLIED + _IMPLIED_WHEN_CROWDED)
    if ("antecedent", "consequent") in pairwise(columns):
        place = [each.heading for each in shown].index("consequent")
        shown.insert(place, _Column("", [[_ARROW]] * len(rows), "mark"))
    number = _Column(_NUMBER, [[str(place + 1)] for place in range(len(rows))], "mark")
    for place, block in enumerate(_blocks(shown, number, console.width)):
        if place:
            console.print()
        console.print(_table(block, console.width), crop=False)


class _Column:
    def __init__(self, heading: str, cells: list[list[str]], role: str) -> None:
        self.heading, self.role = harmless(heading), role
        self._cells = [[harmless(part) for part in cell] for cell in cells]
        self.width = max(map(cell_len, [self.heading, *map(", ".join, self._cells)]))

    def folded(self, width: int) -> list[Text]:
        """A list that is too long for a line breaks between its items."""
        texts = []
        for first, *rest in self._cells:
            lines = [first]
            for part in rest:
                if cell_len(f"{lines[-1]}, {part}") + (part is not rest[-1]) <= width:
                    lines[-1] += f", {part}"
                else:
                    lines.append(part)
            texts.append(Text(",\n".join(lines)))
        return texts


def _parts(value: Any) -> list[str]:
    if isinstance(value, list) and value:
        return [named([item]) for item in value]
    return [named(value)]


def _blocks(columns: list[_Column], number: _Column, width: int) -> list[list[_Column]]:
    """The columns in tables that fit. If there are several, a row has its number in each."""

    def fits(block: list[_Column], names: int) -> bool:
        widths = (min(c.width, names) if c.role == "name" else c.width for c in block)
        return sum(widths) + _GAP * (len(block) - 1) <= width

    if fits(columns, _SQUEEZED):
        return [columns]
    names = max(place for place, column in enumerate(columns) if column.role == "name") + 1
    blocks = [[number, *columns[:names]]]
    for column in columns[names:]:
        if not fits([*blocks[-1], column], _AT_EASE):
            blocks.append([number])
        blocks[-1].append(column)
    return blocks


def _table(columns: list[_Column], width: int) -> Table:
    # Short names stay whole, and the long ones share what is left.
    names = sorted((column for column in columns if column.role == "name"), key=lambda c: c.width)
    room = width + _GAP - sum(_GAP + column.width * (column not in names) for column in columns)
    widths = {}
    for place, column in enumerate(names):
        widths[column] = min(column.width, max(room // (len(names) - place), 2))
        room -= widths[column]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for column in columns:
        table.add_column(
            Text(column.heading),
            justify="left" if column in names else "right",
            style={"name": "cyan", "mark": "dim"}.get(column.role, ""),
            overflow="fold",
            width=widths.get(column, column.width),
        )
    for cells in zip(*(c.folded(widths.get(c, c.width)) for c in columns), strict=True):
        table.add_row(*cells)
    return table
