"""Which columns name the baskets and which hold their items, in each layout."""

import shlex
from collections.abc import Iterable, Sequence
from functools import cached_property

from ..engines.base import Engine
from ..errors import InputError, listing
from ..ingest import vocabulary
from ..ingest.raw import RawTable
from ..ingest.vocabulary import NUMBERS, are_flags, names_item
from ..options import Reading
from .layout import Layout
from .long import circumstance_columns
from .names import find_column, resolve_column
from .operands import is_sql
from .surveys import Survey, likely_item, likely_tid, surveyed


class Roles:
    def __init__(self, engine: Engine, raw: RawTable, options: Reading) -> None:
        self.engine, self.raw, self.options = engine, raw, options
        self.kinds = {column.name: column.kind for column in raw.columns}
        self.tid = self._resolved(options.tid)
        self.item = self._resolved([options.item] if options.item else [])
        by = [resolve_column(name, raw.columns).name for name in options.by_columns]
        taken = {*self.tid, *by, *raw.unused}
        taken.update(circumstance_columns(raw.columns, options))
        # The columns that no option has given another part.
        self.free = [name for name in self.kinds if name not in taken]

    @cached_property
    def surveys(self) -> dict[str, Survey]:
        return surveyed(self.engine, self.raw)

    def named(self) -> tuple[tuple[str, ...], str]:
        """The tid and item, as far as options, their own names or being just two tell."""
        tid, item = (find_column(name, self.raw.columns) for name in ("tid", "item"))
        wanted = not (self.tid or self.options.session_gap)
        tids = (tid.name,) if tid and wanted else self.tid
        items = self.item or ((item.name,) if item else ())
        rest = [name for name in self.kinds if name not in (*tids, *items)]
        if len(self.kinds) == 2:
            if len(rest) == 2 and (
                self.kinds[rest[0]] == "array"
                or (names_item(rest[0]) and vocabulary.names_id(rest[1]))
            ):
                rest.reverse()
            tids = (rest.pop(0),) if wanted and not tids else tids
            items = items or (*rest[:1],)
        return tids, "".join(items)

    def likely(self, names: Sequence[str]) -> tuple[tuple[str, ...], str | None]:
        tid, item = self.named()
        names = [name for name in names if self.kinds[name] != "array" and name != item]
        if not (tid or self.options.session_gap):
            tid = (*filter(None, [likely_tid(self.raw, self.surveys, names)]),)
        names, plain = [n for n in names if n not in tid], [n for n in tid if n in self.kinds]
        return tid, item or likely_item(self.raw, self.surveys, names, plain)

    def long(self) -> Layout:
        tid, item = self.named()
        if not (item and (tid or self.options.session_gap)):
            needed = ["--tid"] * (not (tid or self.options.session_gap)) + ["--item"] * (not item)
            hint = "".join(f", such as {options}" for options in self.long_reading())
            raise InputError(
                f"Give {' and '.join(needed)}{hint}. The columns are: {listing(self.kinds)}."
            )
        if item in tid:
            raise InputError(f"--tid and --item both name {item}. They must differ.")
        titles = list(map(self.raw.title, self.kinds))
        for title in map(self.raw.title, (*tid, item)):
            if titles.count(title) > 1 and not title.isdecimal():
                raise InputError(f"Several columns are named {title}. Rename all but one.")
        return Layout("long", tid, (item,))

    def long_reading(self) -> dict[str, Layout]:
        tid, item = self.likely(self.free)
        if not (item and (tid or self.options.session_gap)):
            return {}
        options = [*(f"--tid {shlex.quote(name)}" for name in tid), f"--item {shlex.quote(item)}"]
        return {" ".join(options): Layout("long", tid, (item,))}

    def wide(self, name: str, item: tuple[str, ...] = ()) -> Layout:
        guessed, rest = self.ids(name), self.rest(name)
        if not rest:
            raise InputError(f"No column is left for the items among {listing(self.kinds)}.")
        items, separator = self._basket(rest, item) if name == "basket" else (rest, None)
        return Layout(name, self.tid or guessed, (*items,), separator, bool(guessed))

    def _basket(self, rest: list[str], item: Sequence[str]) -> tuple[Sequence[str], str | None]:
        if item and not self.overflows():
            return item, self.separator(item[0], share=0)
        if slots := vocabulary.item_slots(rest):
            return slots, None
        lists = self.lists(rest) if self.raw.header or len(rest) == 1 else []
        if len(lists) > 1 and self.kinds[lists[0]] == "array":
            raise InputError(f"Say with --item which column holds the items: {listing(lists)}.")
        if len(lists) == 1 and not self.overflows():
            return lists, self.separator(lists[0])
        return [] if self.raw.lines else rest, None

    def rest(self, layout: str) -> list[str]:
        """The columns that give items. In a one-hot table, words for --where do not."""
        others = set(self.ids(layout))
        if layout == "onehot":
            others.update(name for name in self._filtered if not self.surveys[name].has_amounts)
        return [name for name in self.free if name not in others]

    @cached_property
    def _filtered(self) -> set[str]:
        words = self.engine.dialect.words(self.options.where, "--where")
        return {name for name in self.free if name.lower() in words}

    def ids(self, layout: str) -> tuple[str, ...]:
        """The column that names each row, if the user named none and one plainly does."""
        raw, (first, *others) = self.raw, self.free or [""]
        if self.tid or raw.index:
            return tuple(name for name in raw.index if name in self.free and not self.tid)
        if not (others or self.overflows()):
            return ()
        is_pair = layout == "basket" and len(others) == 1 and self.lists(self.free) == others
        if is_pair and (raw.header or self.surveys[first].is_key):
            return (first,)
        for name in self.free if raw.header else ():
            # A blank first title, as pandas writes above its index, was named by its position.
            is_blank = (
                raw.header_line and name == "1" and raw.places[name] == 1 and others[:1] != ["2"]
            )
            single = name not in self.item and self.kinds[name] not in ("array", "boolean")
            if not (single and (is_blank or vocabulary.names_id(name))):
                continue
            # A shop may sell tickets.
            if layout != "onehot" or self.surveys[name].is_key or not self.hold_flags([name]):
                return (name,)
        if layout != "onehot" or first in self._filtered:
            return ()
        survey, rest = self.surveys[first], [self.surveys[name].forms for name in others]
        # A few different numbers may be quantities, unless only this column is never absent.
        stands_out = not survey.forms["no"] and any(forms[""] or forms["no"] for forms in rest)
        plain = stands_out or survey.filled >= 10 or not survey.has_amounts
        return (first,) if survey.is_key and plain and not self.hold_flags([first]) else ()

    def hold_flags(self, names: Iterable[str]) -> bool:
        said = {form for name in names for form in self.surveys[name].said}
        return bool(said) and are_flags(said)

    def lists(self, names: Sequence[str]) -> list[str]:
        arrays = [name for name in names if self.kinds[name] == "array"]
        return arrays or list(filter(self.separator, names))

    def separator(self, name: str, share: float = 0.25) -> str | None:
        if self.kinds[name] != "text":
            return None
        if self.options.delimiter not in (None, self.raw.delimiter):
            return self.options.delimiter
        survey = self.surveys[name]
        decimal_commas = self.raw.delimiter not in (None, ",") and survey.said <= {"yes", *NUMBERS}
        return None if decimal_commas else survey.separator(share)

    def overflows(self) -> bool:
        """Whether lines often run on past the last named column."""
        rows, width = self.raw.sample, max(self.raw.places.values(), default=0)
        longer = sum(any(row[width:]) for row in rows) if self.raw.header_line else 0
        return longer > max(1, len(rows) / 4)

    def _resolved(self, texts: Sequence[str]) -> tuple[str, ...]:
        columns = self.raw.columns
        return tuple(t if is_sql(t, columns) else resolve_column(t, columns).name for t in texts)
