"""Decides how a grid holds its baskets, or says which option would settle it."""

import re
from collections.abc import Sequence

from ..errors import InputError, listing
from ..ingest import clues
from ..ingest.grid import Grid
from ..options import Reading
from .long import circumstance_columns, tid_and_item
from .names import find_column, resolve_column
from .shape import Layout, ambiguous


def infer(grid: Grid, options: Reading) -> Layout:
    return _Inference(grid, options).shape()


class _Inference:
    def __init__(self, grid: Grid, options: Reading) -> None:
        self.grid, self.options = grid, options
        self.columns = {column.name: column for column in grid.columns}
        self.places = {name: place for place, name in enumerate(self.columns)}
        self.tid, self.by = self._resolved(options.tid), self._resolved(options.by_columns)
        self.item = self._resolved([options.item] if options.item else [])
        # The columns that no option has given another part.
        taken = (*self.tid, *self.by, *circumstance_columns(grid.columns, options))
        self.free = [name for name in self.columns if name not in taken]

    def shape(self) -> Layout:
        layout = self.options.layout or self.grid.layout or self._layout()
        if layout != "long" and any(self.options.segments.values()):
            raise InputError(f"In the {layout} layout, --by takes only the name of a column.")
        if layout != "long" and self.options.value:
            raise InputError(
                f"--value needs a row for each item, and this is the {layout} layout. "
                "Leave out --value, or use data in the long layout."
            )
        if self.grid.header is None and not (layout == "basket" and self._is_ragged()):
            raise InputError(
                f"Cannot tell whether the first row ({listing(self.grid.sample()[0], 6)}) names "
                "the columns or holds data. Give --header or --no-header."
            )
        if layout == "long":
            tid, item = tid_and_item(self.grid.columns, self.options)
            titles = [self.grid.title(name) for name in self.columns]
            for title in (self.grid.title(column.name) for column in (*tid, item)):
                if titles.count(title) > 1 and not title.isdecimal():
                    raise InputError(f"Several columns are named {title}. Rename all but one.")
            return Layout(layout, tuple(column.name for column in tid), (item.name,))
        if layout != "basket" and self.item:
            raise InputError(f"In the {layout} layout every column gives items. Leave out --item.")
        if layout == "onehot" and not self.grid.header:
            raise InputError("The onehot layout needs a first row that names the items.")
        guessed = () if self.tid else self._ids(layout)
        others = {*guessed, *(self._filtered_words() if layout == "onehot" else ())}
        rest = tuple(name for name in self.free if name not in others)
        if not rest:
            raise InputError(f"No column is left for the items among {listing(self.columns)}.")
        items, separator = self._basket(rest) if layout == "basket" else (rest, None)
        return Layout(layout, self.tid or guessed, items, separator, bool(guessed))

    def _layout(self) -> str:
        if self._arrays(self.item or self.free):
            return "basket"
        if not self.grid.header:
            return "long" if self.item else self._layout_without_names()
        named = find_column("item", self.grid.columns)
        item = self.item or ((named.name,) if named else ())
        has_tid = self.tid or find_column("tid", self.grid.columns)
        if not item and clues.item_slots(self.free) and not self._is_onehot():
            return "basket"
        if len(self.columns) == 1:
            return "onehot" if self._is_onehot() and not item else "basket"
        if item and has_tid:
            return self._long_unless_lists(item[0])
        if len(self.columns) == 2:
            if not item and self._is_onehot_pair():
                return "onehot"
            return self._long_unless_lists(tid_and_item(self.grid.columns, self.options)[1].name)
        if item:
            return "basket" if self._plainly_lists(item[0]) else "long"
        if self._is_onehot():
            return "onehot"
        if sum(map(self._plainly_lists, self.free)) == 1:
            return "basket"
        if clues.are_positions([self.grid.title(name) for name in self.free]) and self._is_ragged():
            return "basket"
        raise ambiguous(self.grid, self.tid, self.free)

    def _layout_without_names(self) -> str:
        rows = self.grid.sample()
        first = clues.column(rows, 0)
        others = {cell for row in rows for cell in row[1:]}
        starts_with_id = all(map(clues.has_digit, first)) and others.isdisjoint(first)
        if len(self.columns) == 1:
            return "basket"
        if len(self.columns) == 2:
            counted = all(map(str.isdecimal, first)) and first == sorted(first, key=int)
            if self.tid or starts_with_id or (counted and not clues.is_ragged(rows)):
                return self._long_unless_lists(list(self.columns)[1])
        if not clues.is_ragged(rows):
            raise ambiguous(self.grid, self.tid, self.free)
        if starts_with_id and len(rows) > 2 and not self.tid:
            raise InputError(
                f"The first cell of each line ({listing(first[:3])}) may be an id or an item. "
                "Give --layout basket --tid 1 for an id, or --layout basket for an item."
            )
        return "basket"

    def _long_unless_lists(self, item: str) -> str:
        """A database's two columns are taken at their word, which costs no look at the rows."""
        if not self.grid.facts:
            return "basket" if self.options.delimiter else "long"
        if self._overflows() and clues.names_list(item):
            return "basket"
        if not (self._separator(item) and self._has_one_row_each(item)):
            return "long"
        if self._plainly_lists(item):
            return "basket"
        raise InputError(
            f"A cell such as {max(self._cells(item), key=len)[:60]!r} may be one item or a list of "
            "them. Give --layout long for one item, or --layout basket for a list."
        )

    def _plainly_lists(self, name: str) -> bool:
        """A comma alone is not enough: an item may be called "Mug, red"."""
        separator = self._separator(name)
        bars = separator == "|" and not clues.names_item(name)
        told = self.options.delimiter and self.options.delimiter == separator
        return bool(separator and (separator == "[" or bars or told or clues.names_list(name)))

    def _has_one_row_each(self, item: str) -> bool:
        keys = [self.places[name] for name in self.tid or self.columns if name != item]
        rows = self.grid.sample()
        return len({tuple(row[k] for k in keys if k < len(row)) for row in rows}) == len(rows)

    def _is_onehot_pair(self) -> bool:
        if any(column.kind == "boolean" for column in self.grid.columns[1:]):
            return True
        plain = not self.grid.facts or clues.names_item(self.free[-1])
        return not plain and all(clues.are_flags(self._cells(name)) for name in self.columns)

    def _is_onehot(self) -> bool:
        skipped = {*(() if self.tid else self._ids("onehot")), *self._filtered_words()}
        names = [name for name in self.free if name not in skipped]
        cells = [cell for name in names for cell in self._cells(name)]
        if cells and clues.are_flags(cells):
            return True
        # Quantities: most items are absent from most baskets.
        present = sum(cell not in ("0", "0.0", "nan") for cell in cells)
        are_numbers = all(clues.is_number(cell) or cell == "nan" for cell in set(cells))
        share = present / max(len(names) * len(self.grid.sample()), 1)
        # A pivot table leaves its baskets in the index.
        sparse = 0 < share < (1 if self.grid.index else 0.6)
        return are_numbers and sparse and not any(map(clues.is_common_name, names))

    def _filtered_words(self) -> list[str]:
        """Columns of words or dates that are there for --where, and so are no one-hot items."""
        where = re.sub(r"'[^']*'", "", " ".join(self.options.where)).lower()
        named = (
            name
            for name in self.free
            if name.lower() in where
            and re.search(rf"(?<!\w){re.escape(name.lower())}(?!\w)", where)
        )
        return [name for name in named if not clues.are_amounts(self._cells(name))]

    def _ids(self, layout: str) -> tuple[str, ...]:
        """The column that names each row, if one plainly does."""
        if self.grid.index or not self.grid.header:
            return tuple(name for name in self.grid.index if name in self.free)
        if len(self.free) < 2 and not (self.grid.ragged and self._overflows()):
            return ()
        for name in self.free:
            if name in self.item or self.columns[name].kind in ("array", "boolean"):
                continue
            # A blank first title, as pandas writes above its index, was named by its position.
            is_blank = self.grid.places.get(name) == 1 and name == "1"
            if clues.names_id(name) or (is_blank and list(self.columns)[1:2] != ["2"]):
                cells = self._cells(name)
                if layout != "onehot" or not clues.are_flags(cells) or self._differ(cells):
                    return (name,)
        first = self.free[0]
        if layout == "onehot" and first not in self._filtered_words():
            cells = self._cells(first)
            rest = (cell for name in self.free[1:] for cell in self._cells(name))
            numbers = all(map(clues.is_number, cells))
            plain = not numbers or len(cells) >= 10 or ("0" not in cells and clues.are_flags(rest))
            return (first,) if self._differ(cells) and plain and not clues.are_flags(cells) else ()
        lists = layout == "basket" and len(self.free) == 2 and self._lists(self.free)
        return (first,) if lists == self.free[1:] else ()

    def _differ(self, cells: Sequence[str]) -> bool:
        return len(set(cells)) == len(self.grid.sample())

    def _basket(self, rest: tuple[str, ...]) -> tuple[tuple[str, ...], str | None]:
        if self.item and not self._overflows():
            return self.item, self._separator(self.item[0])
        lists = self._lists(rest) if self.grid.header or len(rest) == 1 else []
        if len(lists) > 1 and self._arrays(lists):
            raise InputError(f"Say with --item which column holds the items: {listing(lists)}.")
        if slots := clues.item_slots(rest):
            return tuple(slots), None
        if len(lists) == 1 and not self._overflows():
            return tuple(lists), self._separator(lists[0])
        return (() if self.grid.ragged else rest), None

    def _lists(self, names: Sequence[str]) -> list[str]:
        return self._arrays(names) or [name for name in names if self._separator(name)]

    def _arrays(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if self.columns[name].kind == "array"]

    def _separator(self, name: str) -> str | None:
        if self.columns[name].kind != "text":
            return None
        given = self.options.delimiter
        if given and given != self.grid.delimiter:
            return given
        cells = self._cells(name)
        if all(map(clues.is_number, cells)) and self.grid.delimiter not in (None, ","):
            return None
        if self.options.layout == "basket" and self.item and not clues.list_separator(cells):
            return clues.list_separator([cell for cell in cells if set(cell) & set("|;,")])
        return clues.list_separator(cells)

    def _overflows(self) -> bool:
        """Whether lines often run on past the last named column."""
        if not (self.grid.ragged and self.grid.header):
            return False
        rows = self.grid.sample()
        return sum(any(row[len(self.columns) :]) for row in rows) > max(1, len(rows) / 4)

    def _is_ragged(self) -> bool:
        return len(self.columns) == 1 or clues.is_ragged(self.grid.sample())

    def _cells(self, name: str) -> list[str]:
        return clues.column(self.grid.sample(), self.places[name])

    def _resolved(self, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(resolve_column(name, self.grid.columns).name for name in names)
