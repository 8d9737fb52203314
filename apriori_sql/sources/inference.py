"""Decides how a table holds its baskets. Where several readings fit, it asks."""

import shlex
from collections.abc import Iterable, Sequence
from functools import cached_property

from ..engines.base import Engine
from ..errors import InputError, listing
from ..ingest import vocabulary
from ..ingest.raw import RawTable, question
from ..ingest.vocabulary import NUMBERS, are_flags, names_item, names_list
from ..options import Reading
from .layout import Layout
from .long import circumstance_columns
from .names import find_column, resolve_column
from .operands import is_sql
from .surveys import Survey, likely_item, likely_tid, surveyed
lazy from ..ingest.sniffing import usual_width
lazy from .spreadsheets import totals_column


def infer(engine: Engine, raw: RawTable, options: Reading) -> Layout:
    return _Inference(engine, raw, options).layout()


class _Inference:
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

    def layout(self) -> Layout:
        options, raw = self.options, self.raw
        computed = [text for text in (*self.tid, *self.item) if text not in self.kinds]
        is_long = computed or options.session_gap
        name = options.layout or ("long" if is_long else raw.layout or self._name())
        if raw.header is None:
            raise unclear_header(raw)
        if name == "long":
            return self._long()
        if computed or any(options.segments.values()):
            raise InputError(
                f"In the {name} layout, --tid, --item and --by take only the names of columns. "
                "Compute others in --query."
            )
        if options.value:
            raise InputError(
                f"--value needs a row for each item, and this is the {name} layout. "
                "Leave out --value, or use data in the long layout."
            )
        if name != "basket" and self.item:
            raise InputError(f"In the {name} layout every column gives items. Leave out --item.")
        if name == "onehot" and not raw.header:
            raise InputError("The onehot layout needs a first row that names the items.")
        return self._wide(name, self.item)

    # Which layout

    def _name(self) -> str:
        raw, (tid, item) = self.raw, self._named()
        if item and self.kinds[item] == "array":
            return "basket"
        if not raw.header and not self.item:
            return self._name_without_header()
        slots = not self.item and (vocabulary.item_slots(self.free) or self._is_padded())
        if slots or len(self.kinds) == 1:
            return "onehot" if not item and self._are_flags(self._rest("onehot")) else "basket"
        if len(self.kinds) == 2 and not self.item and self._is_onehot_pair():
            return "onehot"
        if tid and item:
            return self._long_unless_lists(tid, item)
        if item:
            return "basket" if self._plainly_lists(item) else "long"
        if self._is_onehot():
            return "onehot"
        lists = list(filter(self._plainly_lists, self.free))
        if len(lists) == 1 and not self._may_be_long(lists):
            return "basket"
        raise self._unclear()

    def _name_without_header(self) -> str:
        rows, (first, *others) = self.raw.sample, self.raw.cells.values()
        ids = list(filter(None, first))
        items = {cell.removesuffix(".0") for row in rows for cell in row[1:]}
        are_ids = all(map(vocabulary.is_code, ids)) and items.isdisjoint(ids)
        if not others:
            return "basket"
        ragged = usual_width(len(row) - row.count("") for row in rows)[1] < 0.9
        rising = not ragged and all(map(str.isdecimal, ids)) and ids == sorted(ids, key=int)
        if len(others) == 1 and (self.tid or are_ids or rising):
            return self._long_unless_lists(*self._named())
        if not ragged or (are_ids and len(rows) > 2 and not self.tid):
            raise self._unclear(may_have_ids=are_ids)
        return "basket"

    def _long_unless_lists(self, tid: Sequence[str], item: str) -> str:
        """A database's columns are taken at their word, which costs no look at the rows."""
        if not self.raw.format:
            return "basket" if self.options.delimiter else "long"
        if self._overflows() and names_list(item):
            return "basket"
        separator = self._separator(item)
        keys = set(zip(*(self.raw.cells[name] for name in tid), strict=True))
        if not separator or len(keys) < len(self.raw.sample):
            return "long"
        if self._plainly_lists(item):
            return "basket"
        long, basket = Layout("long", (*tid,), (item,)), self._wide("basket", (item,))
        raise self._ask(
            f"A cell of {item} may be one item or a list of them.",
            {"--layout long": long, f"--layout basket --item {shlex.quote(item)}": basket},
        )

    def _plainly_lists(self, name: str) -> bool:
        """A comma alone is not enough: an item may be called "Mug, red"."""
        separator = self._separator(name)
        bars = separator == "|" and not names_item(name)
        told = separator in ("[", self.options.delimiter) or bars or names_list(name)
        return self.kinds[name] == "array" or bool(separator and told)

    def _may_be_long(self, lists: Sequence[str]) -> bool:
        """Whether the lists may only describe rows that each have a product, as tags do."""
        names = [name for name in self.free if name not in lists]
        if len(names) + len(self.tid) < 2:
            return False
        tid, item = self._likely(names)
        return bool(tid and item and (names_item(item) or self.surveys[tid[0]].repeats))

    def _is_padded(self) -> bool:
        """Whether the columns are only numbered, and each row's cells come before its padding."""
        ids = self._ids("basket") if self.raw.format else self.free
        names = [name for name in self.free if name not in ids]
        if not (names and vocabulary.count_up(list(map(self.raw.title, names)))):
            return False
        first, second, *others = ({c.removesuffix(".0") for c in self.raw.cells[n]} for n in names)
        return bool(others or first & second) and self._ends_in_blanks(names)

    def _ends_in_blanks(self, names: Sequence[str]) -> bool:
        rows = zip(*(self.raw.cells.get(name, ()) for name in names), strict=True)
        blanks = [[cell in ("", "nan", "NA") for cell in row] for row in rows]
        return any(map(any, blanks)) and all(row == sorted(row) for row in blanks)

    def _is_onehot_pair(self) -> bool:
        if self.raw.columns[1].kind == "boolean":
            return True
        plain = not self.raw.format or names_item(self.raw.columns[1].name)
        return not plain and self._are_flags(self.kinds)

    def _is_onehot(self) -> bool:
        if "array" in self.kinds.values():
            return False
        names = self._rest("onehot")
        surveys = [self.surveys[name] for name in names]
        if self._are_flags(names):
            return True
        # Quantities: most items are absent from many baskets. A blank says so better than a 0.
        absent = [2 * survey.forms[""] + survey.forms["no"] for survey in surveys]
        titles = list(map(self.raw.title, names))
        if any(map(vocabulary.is_familiar, titles)) or vocabulary.are_positions(titles):
            return False
        if not (any(absent) and all(survey.has_amounts for survey in surveys)):
            return False
        if self.raw.index or (self.raw.format and totals_column(self.raw, self._wide("onehot"))):
            return True
        cells = sum(survey.forms.total() for survey in surveys)
        sparse = 2 * sum(map(bool, absent)) >= len(absent) and sum(absent) >= 0.4 * cells
        # Numeric codes that are padded look much the same.
        return sparse and not self._ends_in_blanks(names)

    # Which columns

    def _named(self) -> tuple[tuple[str, ...], str]:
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

    def _likely(self, names: Sequence[str]) -> tuple[tuple[str, ...], str | None]:
        tid, item = self._named()
        names = [name for name in names if self.kinds[name] != "array" and name != item]
        if not (tid or self.options.session_gap):
            tid = (*filter(None, [likely_tid(self.raw, self.surveys, names)]),)
        names, plain = [n for n in names if n not in tid], [n for n in tid if n in self.kinds]
        return tid, item or likely_item(self.raw, self.surveys, names, plain)

    def _long(self) -> Layout:
        tid, item = self._named()
        if not (item and (tid or self.options.session_gap)):
            needed = ["--tid"] * (not (tid or self.options.session_gap)) + ["--item"] * (not item)
            hint = "".join(f", such as {options}" for options in self._long_reading())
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

    def _wide(self, name: str, item: tuple[str, ...] = ()) -> Layout:
        guessed, rest = self._ids(name), self._rest(name)
        if not rest:
            raise InputError(f"No column is left for the items among {listing(self.kinds)}.")
        items, separator = self._basket(rest, item) if name == "basket" else (rest, None)
        return Layout(name, self.tid or guessed, (*items,), separator, bool(guessed))

    def _basket(self, rest: list[str], item: Sequence[str]) -> tuple[Sequence[str], str | None]:
        if item and not self._overflows():
            return item, self._separator(item[0], share=0)
        if slots := vocabulary.item_slots(rest):
            return slots, None
        lists = self._lists(rest) if self.raw.header or len(rest) == 1 else []
        if len(lists) > 1 and self.kinds[lists[0]] == "array":
            raise InputError(f"Say with --item which column holds the items: {listing(lists)}.")
        if len(lists) == 1 and not self._overflows():
            return lists, self._separator(lists[0])
        return [] if self.raw.lines else rest, None

    def _rest(self, layout: str) -> list[str]:
        """The columns that give items. In a one-hot table, words for --where do not."""
        others = set(self._ids(layout))
        if layout == "onehot":
            others.update(name for name in self._filtered if not self.surveys[name].has_amounts)
        return [name for name in self.free if name not in others]

    @cached_property
    def _filtered(self) -> set[str]:
        words = self.engine.dialect.words(self.options.where, "--where")
        return {name for name in self.free if name.lower() in words}

    def _ids(self, layout: str) -> tuple[str, ...]:
        """The column that names each row, if the user named none and one plainly does."""
        raw, (first, *others) = self.raw, self.free or [""]
        if self.tid or raw.index:
            return tuple(name for name in raw.index if name in self.free and not self.tid)
        if not (others or self._overflows()):
            return ()
        is_pair = layout == "basket" and len(others) == 1 and self._lists(self.free) == others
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
            if layout != "onehot" or self.surveys[name].is_key or not self._are_flags([name]):
                return (name,)
        if layout != "onehot" or first in self._filtered:
            return ()
        survey, rest = self.surveys[first], [self.surveys[name].forms for name in others]
        # A few different numbers may be quantities, unless only this column is never absent.
        stands_out = not survey.forms["no"] and any(forms[""] or forms["no"] for forms in rest)
        plain = stands_out or survey.filled >= 10 or not survey.has_amounts
        return (first,) if survey.is_key and plain and not self._are_flags([first]) else ()

    def _are_flags(self, names: Iterable[str]) -> bool:
        said = {form for name in names for form in self.surveys[name].said}
        return bool(said) and are_flags(said)

    def _lists(self, names: Sequence[str]) -> list[str]:
        arrays = [name for name in names if self.kinds[name] == "array"]
        return arrays or list(filter(self._separator, names))

    def _separator(self, name: str, share: float = 0.25) -> str | None:
        if self.kinds[name] != "text":
            return None
        if self.options.delimiter not in (None, self.raw.delimiter):
            return self.options.delimiter
        survey = self.surveys[name]
        decimal_commas = self.raw.delimiter not in (None, ",") and survey.said <= {"yes", *NUMBERS}
        return None if decimal_commas else survey.separator(share)

    def _overflows(self) -> bool:
        """Whether lines often run on past the last named column."""
        rows, width = self.raw.sample, max(self.raw.places.values(), default=0)
        longer = sum(any(row[width:]) for row in rows) if self.raw.header_line else 0
        return longer > max(1, len(rows) / 4)

    def _resolved(self, texts: Sequence[str]) -> tuple[str, ...]:
        columns = self.raw.columns
        return tuple(t if is_sql(t, columns) else resolve_column(t, columns).name for t in texts)

    # Questions

    def _long_reading(self) -> dict[str, Layout]:
        tid, item = self._likely(self.free)
        if not (item and (tid or self.options.session_gap)):
            return {}
        options = [*(f"--tid {shlex.quote(name)}" for name in tid), f"--item {shlex.quote(item)}"]
        return {" ".join(options): Layout("long", tid, (item,))}

    def _unclear(self, may_have_ids: bool = False) -> InputError:
        """The question that offers every reading that would work."""
        raw = self.raw
        is_table = not raw.lines or len(set(map(len, raw.sample))) < 2
        lists = sorted(self._lists(self.free), key=lambda name: not self._plainly_lists(name))
        readings = self._long_reading() if is_table else {}
        for name in lists[:2]:
            readings[f"--layout basket --item {shlex.quote(name)}"] = self._wide("basket", (name,))
        if may_have_ids:
            readings["--layout basket --tid 1"] = Layout("basket", ("1",), ())
        if not lists and self.free:
            readings["--layout basket"] = self._wide("basket")
        if raw.header and all(self.surveys[name].has_amounts for name in self._rest("onehot")):
            readings["--layout onehot"] = self._wide("onehot")
        if is_table and "array" not in self.kinds.values():
            readings["--layout categorical"] = self._wide("categorical")
        names = f"The columns are: {listing(self.kinds)}." if raw.header else "There is no header."
        return self._ask(f"Cannot tell how the rows hold baskets. {names}", readings)

    def _ask(self, text: str, readings: dict[str, Layout]) -> InputError:
        previews = {option: layout.preview(self.raw) for option, layout in readings.items()}
        if self.raw.header is None:
            previews = {f"{option} --no-header": shown for option, shown in previews.items()}
            previews["--header"] = f"if the columns are named {listing(self.raw.sample[0])}"
            text = text.replace("There is no header.", "The first row may be a header.")
        return question(text, previews)


def unclear_header(raw: RawTable) -> InputError:
    first, second, *_ = (listing(filter(None, row)) for row in (*raw.sample[:2], []))
    return question(
        "Cannot tell whether the first row names the columns.",
        {"--header": f"the data starts at {second}", "--no-header": f"it starts at {first}"},
    )
