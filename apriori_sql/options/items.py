"""The options that say more about items."""

from typing import Any

from ..errors import InputError
from . import values
from .group import Anything, Group, Option, Text, Texts, Whole, option, several, switch


def _header(name: str) -> Any:
    flags = f"--{name}-header/--no-{name}-header"
    return switch(f"Whether the first row of --{name} names its columns.", None, flags=flags)


class ItemOptions(Group):
    title = "Items"
    labels: Anything = option("T", values.as_given, "A table or file of (item, name), or a column.")
    taxonomy: Anything = option(
        "T", values.as_given, "A table or file of (child, parent), or a column."
    )
    labels_column: Text = option("COLUMN", str, "The column of --labels that has the names.")
    taxonomy_column: Text = option("COLUMN", str, "The column of --taxonomy that has the parents.")
    labels_header: Option[bool, bool | None] = _header("labels")
    taxonomy_header: Option[bool, bool | None] = _header("taxonomy")
    roll_up: Whole = option(
        "N", values.whole, "Replace each item by its ancestor N steps up the taxonomy."
    )

    def check(self) -> None:
        super().check()
        for name in ("labels", "taxonomy"):
            if getattr(self, name) is None:
                self.refuse((f"{name}_column", f"{name}_header"), f"needs --{name}")
        if (self.roll_up or 0) > 64:
            raise InputError("--roll-up goes at most 64 steps up the taxonomy.")
        if self.roll_up and self.taxonomy is None:
            raise InputError("--roll-up needs --taxonomy, a table or file of (child, parent).")


class Exclusion(Group):
    title = ItemOptions.title
    exclude: Texts = several("ITEM", "Leave an item out; its baskets count.")


class Valuation(Group):
    title = ItemOptions.title
    value: Text = option("SQL", str, "An amount to sum, such as quantity * price.")
