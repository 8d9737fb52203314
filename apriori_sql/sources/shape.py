"""How a grid holds its baskets, and how to speak of that."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError, listing
from ..ingest import clues
from ..ingest.grid import Grid


@dataclass(frozen=True)
class Layout:
    name: str
    # With no tid, each row is a basket.
    tid: tuple[str, ...]
    # The columns that hold items. Empty for lines of text, where every other cell is an item.
    items: tuple[str, ...]
    # What separates the items in one cell.
    separator: str | None = None
    # The user did not name the tid, so it must not merge rows.
    guessed_tid: bool = False
    # An array column that holds the cells of `items`, in place of those columns.
    packed: str | None = None

    def described(self, grid: Grid) -> str:
        header = "" if grid.header else ", no header"
        if self.name == "long":
            return f"long layout (tid {' + '.join(self.tid)}, item {self.items[0]}{header})"
        tid = f"tid {' + '.join(self.tid)}" if self.tid else "one basket a row"
        items = f"items in {len(self.items):,} columns" if self.items else "an item in each cell"
        if len(self.items) == 1:
            items = f"items in column {self.items[0]}"
        if self.separator and self.separator != "[":
            items += f", split at {self.separator!r}"
        return f"{self.name} layout ({tid}, {items}{header})"


def ambiguous(grid: Grid, tid: Sequence[str], free: Sequence[str]) -> InputError:
    """The error that lists the options for each layout."""
    tid = tid or [name for name in free if clues.names_basket(name)]
    item = [name for name in free if clues.names_item(name)]
    tid_name, item_name = (shlex.quote(n[0]) if n else "COLUMN" for n in (tid, item))
    rows, names = grid.sample(), listing(column.name for column in grid.columns)
    by_position = f" (by position; the first row is {listing(rows[0], 4)})" if rows else ""
    return InputError(
        f"Cannot tell how the rows hold baskets. The columns are: {names}"
        f"{'' if grid.header else by_position}. Give one of:\n"
        f"  --tid {tid_name} --item {item_name}  if each row is one item of a basket\n"
        "  --layout basket  if each row lists the items of a basket\n"
        "  --layout onehot  if each column is an item, with 0/1, true/false or a quantity\n"
        "  --layout categorical  if each column is an attribute, giving column=value items"
        + "\n  --header  if the first row names the columns"
        * (grid.header is None)
    )
