"""The options that say what the baskets are."""

import re
from datetime import timedelta

from ..errors import InputError
from . import values
from .files import FileOptions
from .group import Group, Option, Text, Texts, option, several
from .items import Exclusion, ItemOptions, Valuation
from .spans import Span, span

type Spanned = Option[str | float | timedelta, Span | None]


class BasketOptions(Group):
    title = "Baskets"
    table: Text = option("NAME", values.name, "The table or view that has the rows.")
    query: Text = option("SQL", str, "A SELECT that gives the rows.")
    tid: Texts = several("COLUMN", "The column that names the basket.")
    item: Text = option("COLUMN", str, "The column that names the item.")
    where: Texts = several("SQL", "Keep rows before baskets are formed.")
    by: Texts = several("COLUMN", 'Treat each segment on its own. Or "(SQL) AS name".')
    time: Text = option("COLUMN", str, "When a line happened: a date, timestamp or rising number.")
    window: Spanned = option("SPAN", span, "Only the last 90d, say, up to the latest --time.")

    def check(self) -> None:
        super().check()
        if self.table is not None and self.query is not None:
            raise InputError("Give --table or --query, not both.")
        if self.window and not self.time:
            raise InputError("--window needs --time, the column that says when a line happened.")
        if self.window and not self.window.amount:
            raise InputError("--window must be longer than 0.")

    @property
    def segments(self) -> dict[str, str | None]:
        """Each --by name, with its SQL if it is no plain column."""
        found = ((by, re.fullmatch(r"(?is)(.*[()].*)\s+AS\s+(\w+)\s*", by)) for by in self.by)
        return dict((match[2], match[1]) if match else (by, None) for by, match in found)

    @property
    def by_columns(self) -> list[str]:
        return [name for name, sql in self.segments.items() if sql is None]


class Reading(BasketOptions, FileOptions, ItemOptions, Exclusion, Valuation):
    """All that shapes the transactions."""
