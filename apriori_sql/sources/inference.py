"""Decides which layout a table has. Where several readings fit, it asks."""

import shlex
from collections.abc import Sequence

from ..engines.base import Engine
from ..errors import InputError, listing
from ..ingest import vocabulary
from ..ingest.raw import RawTable, question
from ..ingest.vocabulary import names_item, names_list
from ..options import Reading
from .layout import Layout
from .roles import Roles
lazy from ..ingest.sniffing import usual_width
lazy from .spreadsheets import totals_column


def infer(engine: Engine, raw: RawTable, options: Reading) -> Layout:
    return _Inference(engine, raw, options).layout()


class _Inference:
    def __init__(self, engine: Engine, raw: RawTable, options: Reading) -> None:
        self.raw, self.options, self.roles = raw, options, Roles(engine, raw, options)

    def layout(self) -> Layout:
        options, raw, roles = self.options, self.raw, self.roles
        computed = [text for text in (*roles.tid, *roles.item) if text not in roles.kinds]
        is_long = computed or options.session_gap
        name = options.layout or ("long" if is_long else raw.layout or self._name())
        if raw.header is None:
            raise unclear_header(raw)
        if name == "long":
            return roles.long()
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
        if name != "basket" and roles.item:
            raise InputError(f"In the {name} layout every column gives items. Leave out --item.")
        if name == "onehot" and not raw.header:
            raise InputError("The onehot layout needs a first row that names the items.")
        return roles.wide(name, roles.item)

    def _name(self) -> str:
        raw, roles = self.raw, self.roles
        tid, item = roles.named()
        if item and roles.kinds[item] == "array":
            return "basket"
        if not raw.header and not roles.item:
            return self._name_without_header()
        slots = not roles.item and (vocabulary.item_slots(roles.free) or self._is_padded())
        if slots or len(roles.kinds) == 1:
            return "onehot" if not item and roles.hold_flags(roles.rest("onehot")) else "basket"
        is_named = roles.item or {name.lower() for name in roles.kinds} == {"tid", "item"}
        if len(roles.kinds) == 2 and not is_named and self._is_onehot_pair():
            return "onehot"
        if tid and item:
            return self._long_unless_lists(tid, item)
        if item:
            return "basket" if self._plainly_lists(item) else "long"
        if self._is_onehot():
            return "onehot"
        lists = list(filter(self._plainly_lists, roles.free))
        if len(lists) == 1 and not self._may_be_long(lists):
            return "basket"
        raise self._unclear()

    def _name_without_header(self) -> str:
        roles = self.roles
        rows, (first, *others) = self.raw.sample, self.raw.cells.values()
        ids = list(filter(None, first))
        items = {cell.removesuffix(".0") for row in rows for cell in row[1:]}
        are_ids = all(map(vocabulary.is_code, ids)) and items.isdisjoint(ids)
        if not others:
            return "basket"
        ragged = usual_width(len(row) - row.count("") for row in rows)[1] < 0.9
        rising = not ragged and all(map(str.isdecimal, ids)) and ids == sorted(ids, key=int)
        if len(others) == 1 and (roles.tid or are_ids or rising):
            return self._long_unless_lists(*roles.named())
        if not ragged or (are_ids and len(rows) > 2 and not roles.tid):
            raise self._unclear(may_have_ids=are_ids)
        return "basket"

    def _long_unless_lists(self, tid: Sequence[str], item: str) -> str:
        """A database's columns are taken at their word, which costs no look at the rows."""
        roles = self.roles
        if not self.raw.format:
            return "basket" if self.options.delimiter else "long"
        if roles.overflows() and names_list(item):
            return "basket"
        separator = roles.separator(item)
        keys = set(zip(*(self.raw.cells[name] for name in tid), strict=True))
        if not separator or len(keys) < len(self.raw.sample):
            return "long"
        if self._plainly_lists(item):
            return "basket"
        long, basket = Layout("long", (*tid,), (item,)), roles.wide("basket", (item,))
        raise self._ask(
            f"A cell of {item} may be one item or a list of them.",
            {"--layout long": long, f"--layout basket --item {shlex.quote(item)}": basket},
        )

    def _plainly_lists(self, name: str) -> bool:
        """A comma alone is not enough: an item may be called "Mug, red"."""
        separator = self.roles.separator(name)
        bars = separator == "|" and not names_item(name)
        told = separator in ("[", self.options.delimiter) or bars or names_list(name)
        return self.roles.kinds[name] == "array" or bool(separator and told)

    def _may_be_long(self, lists: Sequence[str]) -> bool:
        """Whether the lists may only describe rows that each have a product, as tags do."""
        roles = self.roles
        names = [name for name in roles.free if name not in lists]
        if len(names) + len(roles.tid) < 2:
            return False
        tid, item = roles.likely(names)
        return bool(tid and item and (names_item(item) or roles.surveys[tid[0]].repeats))

    def _is_padded(self) -> bool:
        """Whether the columns are only numbered, and each row's cells come before its padding."""
        roles = self.roles
        ids = roles.ids("basket") if self.raw.format else roles.free
        names = [name for name in roles.free if name not in ids]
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
        return not plain and self.roles.hold_flags(self.roles.kinds)

    def _is_onehot(self) -> bool:
        roles = self.roles
        if "array" in roles.kinds.values():
            return False
        names = roles.rest("onehot")
        surveys = [roles.surveys[name] for name in names]
        if roles.hold_flags(names):
            return True
        # Quantities: most items are absent from many baskets. A blank says so better than a 0.
        absent = [2 * survey.forms[""] + survey.forms["no"] for survey in surveys]
        titles = list(map(self.raw.title, names))
        if any(map(vocabulary.is_familiar, titles)) or vocabulary.are_positions(titles):
            return False
        if not (any(absent) and all(survey.has_amounts for survey in surveys)):
            return False
        if self.raw.index or (self.raw.format and totals_column(self.raw, roles.wide("onehot"))):
            return True
        cells = sum(survey.forms.total() for survey in surveys)
        sparse = 2 * sum(map(bool, absent)) >= len(absent) and sum(absent) >= 0.4 * cells
        # Numeric codes that are padded look much the same.
        return sparse and not self._ends_in_blanks(names)

    def _unclear(self, may_have_ids: bool = False) -> InputError:
        """The question that offers every reading that would work."""
        raw, roles = self.raw, self.roles
        is_table = not raw.lines or len(set(map(len, raw.sample))) < 2
        lists = sorted(roles.lists(roles.free), key=lambda name: not self._plainly_lists(name))
        readings = roles.long_reading() if is_table else {}
        for name in lists[:2]:
            readings[f"--layout basket --item {shlex.quote(name)}"] = roles.wide("basket", (name,))
        if may_have_ids:
            readings["--layout basket --tid 1"] = Layout("basket", ("1",), ())
        if not lists and roles.free:
            readings["--layout basket"] = roles.wide("basket")
        if raw.header and all(roles.surveys[name].has_amounts for name in roles.rest("onehot")):
            readings["--layout onehot"] = roles.wide("onehot")
        if is_table and "array" not in roles.kinds.values():
            readings["--layout categorical"] = roles.wide("categorical")
        names = f"The columns are: {listing(roles.kinds)}." if raw.header else "There is no header."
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
