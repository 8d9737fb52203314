"""How a table holds its baskets, and how to speak of that."""

from dataclasses import dataclass

from ..ingest.raw import RawTable
from ..ingest.vocabulary import form


@dataclass(frozen=True)
class Layout:
    name: str
    # With no tid, each row is a basket.
    tid: tuple[str, ...]
    # The columns that hold items. Empty for lines of text, where every other cell is an item.
    items: tuple[str, ...]
    # What separates the items in one cell. "[" stands for `[a, b]`.
    separator: str | None = None
    # The user did not name the tid, so it must not merge rows.
    guessed_tid: bool = False
    # An array column that holds the cells of `items`, in place of those columns.
    packed: str | None = None

    def described(self, raw: RawTable) -> str:
        tid = [f"tid {' + '.join(self.tid)}"] if self.tid else []
        items = f"items in {len(self.items):,} columns" if self.items else "an item in each cell"
        if self.name == "long":
            items = f"item {self.items[0]}"
        elif len(self.items) == 1:
            items = f"items in column {self.items[0]}"
        parts = [*(tid or ["one basket a row"] * (self.name != "long")), items]
        parts += [f"split at {self.separator!r}"] * (self.separator not in (None, "["))
        return f"{self.name} layout ({', '.join([*parts, *raw.header_note])})"

    def preview(self, raw: RawTable) -> str:
        """The first baskets of the sample, near enough to choose a layout by."""
        baskets: dict[object, list[str]] = {}
        key: object = None
        mark = None if self.separator == "[" else self.separator
        for number, row in enumerate(raw.sample[:20]):
            tid = [raw.cells[name][number] for name in self.tid]
            key = number if self.name != "long" else tuple(tid) if all(tid) else key
            cells = [(name, raw.cells[name][number]) for name in self.items]
            for name, cell in cells or [("", cell) for cell in row if cell not in tid]:
                if not cell or (self.name == "onehot" and form(cell) == "no"):
                    continue
                item = {"onehot": name, "categorical": f"{name}={cell}"}.get(self.name, cell)
                baskets.setdefault(key, []).extend(item.split(mark) if mark else [item])
        return " ".join(
            f"{{{' + '.join(map(str.strip, items))}}}" for items in list(baskets.values())[:3]
        )
