"""The options that say what the baskets are."""

import re
from datetime import timedelta
from typing import Any

from ..errors import InputError
from . import values
from .files import FileOptions
from .group import Group, Option, Switch, Text, Texts, Whole, option, several, switch
from .items import Exclusion, ItemOptions, Valuation
from .spans import Span, span

type Spanned = Option[str | float | timedelta, Span | None]


class BasketOptions(Group):
    title = "Baskets"
    table: Text = option("NAME", values.name, "The table or view that has the rows.")
    query: Text = option("SQL", str, "A SELECT that gives the rows. A file is its `source`.")
    tid: Texts = several("COLUMN", "The column, or SQL, that names the basket.")
    item: Text = option("COLUMN", str, "The column, or SQL, that names the item.")
    where: Texts = several("SQL", "Keep rows before baskets are formed.")
    by: Texts = several("COLUMN", 'Treat each segment on its own. Or "(SQL) AS name".')
    time: Text = option("COLUMN", str, "When a line happened: a date, timestamp or rising number.")
    window: Spanned = option("SPAN", span, "Only the last 90d, say, up to the latest --time.")
    customer: Text = option("COLUMN", str, "Who bought.")
    session_gap: Spanned = option(
        "SPAN", span, "In place of --tid: a customer's lines are one basket until a longer pause."
    )
    max_basket_size: Whole = option("N", values.whole, "Leave out baskets of more distinct items.")

    def check(self) -> None:
        super().check()
        if self.table is not None and self.query is not None:
            raise InputError("Give --table or --query, not both.")
        if self.window and not self.time:
            raise InputError("--window needs --time, the column that says when a line happened.")
        if self.window and not self.window.amount:
            raise InputError("--window must be longer than 0.")
        if self.session_gap and not (self.customer and self.time):
            raise InputError("--session-gap needs --customer and --time: whose lines, and when.")
        if self.session_gap and self.tid:
            raise InputError("--session-gap forms the baskets in place of --tid. Give only one.")

    @property
    def segments(self) -> dict[str, str | None]:
        """Each --by name, with its SQL if it is no plain column."""
        found = ((by, re.fullmatch(r"(?is)(.*[()].*)\s+AS\s+(\w+)\s*", by)) for by in self.by)
        return dict((match[2], match[1]) if match else (by, None) for by, match in found)

    @property
    def by_columns(self) -> list[str]:
        return [name for name, sql in self.segments.items() if sql is None]


class Succession(BasketOptions):
    next: Switch = switch(
        "Rules from each basket to the same --customer's next. --min-confidence defaults to 0.1."
    )
    within: Spanned = option("SPAN", span, "With --next: only if it began this soon after.")

    def implied(self, given: dict[str, Any]) -> dict[str, Any]:
        unset = "min_confidence" in self.options() and given.get("min_confidence") is None
        needed = given.get("rules") is not False and not given.get("function")
        # Hardly anything is in the next basket half the time.
        return {"min_confidence": "10%"} if unset and needed and given.get("next") else {}

    def check(self) -> None:
        super().check()
        if self.next and not (self.customer and self.time):
            raise InputError("--next needs --customer and --time, to put the baskets in order.")
        if self.within and not self.next:
            raise InputError("--within needs --next.")


class Reading(Succession, FileOptions, ItemOptions, Exclusion, Valuation):
    """All that shapes the transactions."""
