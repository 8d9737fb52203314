"""The options that say more about items."""

from ..errors import InputError
from . import values
from .group import Anything, Group, Text, Texts, Whole, option, several


class ItemOptions(Group):
    title = "Items"
    labels: Anything = option("T", values.as_given, "A table or file of (item, name), or a column.")
    taxonomy: Anything = option("T", values.as_given, "A table or file of (child, parent).")
    roll_up: Whole = option(
        "N", values.whole, "Replace each item by its ancestor N steps up the taxonomy."
    )

    def check(self) -> None:
        super().check()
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
