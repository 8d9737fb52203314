"""How lookups, saved rules and options speak of an item: by its code as text, or by a label."""

import re
from dataclasses import dataclass

from ..statements import Dialect, Relation, Select


@dataclass(frozen=True)
class Naming:
    # Whether the items are numbers, which have several spellings: 101.0 is 101.
    numeric: bool = False
    # With --labels: (item, name), and the (item) of every code. All are text.
    labels: Relation | None = None
    codes: Relation | None = None
    # Whether the items are char(n) that has left its database, where the padding did not count.
    padded: bool = False

    def spelled(self, dialect: Dialect, item: str) -> str:
        """SQL for an item as text, which is the same for equal items."""
        text = dialect.cast(item, "TEXT")
        if self.padded:
            return f"rtrim({text}, ' ')"
        return dialect.step("source/numeral", text=text).sql if self.numeric else text

    def code(self, name: str) -> str:
        """What the user typed, as `spelled` would have it."""
        is_fraction = self.numeric and re.fullmatch(r"-?\d+\.\d*", name)
        return name.rstrip("0").rstrip(".") if is_fraction else name

    def among(self, dialect: Dialect, item: str, names: tuple[str, ...]) -> str | None:
        """The condition that an item is one of those that the user has named."""
        if not names:
            return None
        text = self.spelled(dialect, item)
        by_code = f"{text} IN ({dialect.literals(map(self.code, names))})"
        if self.labels is None:
            return by_code
        meant = dialect.select(self.meanings(dialect, dialect.literals(names)), "item")
        return f"({by_code} OR {text} IN ({meant.sql}))"

    def meanings(self, dialect: Dialect, names: str | None, codes_first: bool = True) -> Select:
        """(name, item) for each item that a name stands for. `names` is SQL for IN (...)."""
        return dialect.step(
            "source/meanings",
            labels=self.labels,
            codes=self.codes,
            code_rank=0 if codes_first else 9,
            names=names,
        )

    def shown(self, dialect: Dialect, items: Relation) -> dict[str, str | Select | None]:
        """For a step that left-joins `items` to `:labels` on `:code`, to get their `:name`."""
        if self.labels is None:
            return {"labels": None, "code": None, "name": "items.item"}
        code = self.spelled(dialect, "items.item")
        codes = dialect.select(items, f"{self.spelled(dialect, 'item')} AS item")
        return {
            "labels": dialect.step("source/labels", labels=self.labels, items=codes),
            "code": code,
            "name": dialect.exact(f"coalesce(labels.name, {code})"),
        }
