"""Every option, once: its name, default, check and help, for Python and the CLI alike."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import Field, dataclass, field, fields, replace
from fractions import Fraction
from typing import Any

from .errors import InputError, unknown
from .statements.measures import extras

# Thresholds are compared in 64-bit whole numbers, which this many baskets cannot overflow.
MAX_BASKETS = 2**31 - 1
MAX_ITEMSETS = 10_000_000


def _texts(value: Any) -> tuple[str, ...]:
    values = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    return tuple(dict.fromkeys(str(v).lower() if isinstance(v, bool) else str(v) for v in values))


def _names(value: Any) -> tuple[str, ...]:
    return tuple(name.strip().lower() for text in _texts(value) for name in text.split(","))


def _whole(value: Any) -> int:
    if not re.fullmatch(r"\d{1,18}", str(value).strip()) or int(value) < 1:
        raise ValueError("a whole number of 1 or more")
    return int(value)


def _number(value: Any) -> Fraction:
    text = str(value).strip()
    try:
        if re.search(r"[eE][-+]?\d{3}", text):
            raise ValueError(text)
        number = Fraction(text.removesuffix("%").strip()) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        raise ValueError("a number such as 0.01, 1% or 3/7") from None
    # The float 5 / 6 means five sixths, though it is a shade more.
    simple = number.limit_denominator(10**7)
    return simple if isinstance(value, float) and float(simple) == value else number


def _share(value: Any) -> Fraction:
    number = _number(value)
    if not 0 <= number <= 1:
        hint = f" (for {number} percent, write {number}%)" if 1 < number <= 100 else ""
        raise ValueError(f"between 0 and 1{hint}")
    return number


def _positive_share(value: Any) -> Fraction:
    if _number(value) == 0:
        raise ValueError("above 0")
    return _share(value)


def _support(value: Any) -> Fraction:
    _number(value)
    try:
        return _positive_share(value)
    except ValueError as error:
        raise ValueError(f"{error}; --min-count takes a number of baskets") from None


def _lift(value: Any) -> Fraction:
    number = _number(value)
    if number < 0 or max(number.numerator, number.denominator) >= 10**18:
        raise ValueError("0 or more, with at most 17 digits")
    return number


def _bytes(value: Any) -> str:
    if not re.fullmatch(r"(?i)\d+(\.\d+)? ?[KMGT]i?B", str(value).strip()):
        raise ValueError("a size such as 500MB or 4GB")
    return str(value).strip()


def _flag(value: Any) -> bool:
    if value not in (True, False):
        raise ValueError("True or False")
    return bool(value)


def _as_given(value: Any) -> Any:
    return value


def _option(
    group: str, metavar: str, parse: Callable[[Any], Any], help: str, default: Any = None
) -> Any:
    return field(
        default=default, metadata={"group": group, "metavar": metavar, "parse": parse, "help": help}
    )


def _choice(group: str, choices: str, help: str, default: str | None = None) -> Any:
    def parse(value: Any) -> str:
        if str(value).lower() not in choices.split("|"):
            raise ValueError(f"one of {choices.replace('|', ', ')}")
        return str(value).lower()

    return _option(group, choices, parse, help, default)


def _switch(group: str, help: str, default: bool | None = False) -> Any:
    return _option(group, "", _flag, help, default)


def _several(group: str, metavar: str, help: str, parse: Callable[[Any], Any] = _texts) -> Any:
    return _option(group, metavar, parse, f"{help} Repeatable.", ())


SOURCE, FILES, MINING, SELECTION, RULES, EXECUTION = (
    "Source",
    "Layouts and files",
    "Mining",
    "Selection",
    "Rules",
    "Execution",
)


@dataclass(frozen=True, repr=False)
class Options:
    table: str | None = _option(SOURCE, "NAME", str, "The table or view that has the rows.")
    query: str | None = _option(SOURCE, "SQL", str, "A SELECT that gives the rows.")
    tid: tuple[str, ...] = _several(SOURCE, "COLUMN", "The column that names the basket.")
    item: str | None = _option(SOURCE, "COLUMN", str, "The column that names the item.")
    where: str | None = _option(SOURCE, "SQL", str, "Keep rows before baskets are formed.")

    layout: str | None = _choice(
        FILES, "long|basket|onehot|categorical", "How rows hold baskets. Inferred when plain."
    )
    delimiter: str | None = _option(FILES, "TEXT", str, "What separates cells or items.")
    encoding: str | None = _option(FILES, "NAME", str, "The file's encoding, such as cp1252.")
    sheet: str | None = _option(FILES, "NAME", str, "The sheet of a workbook.")
    header: bool | None = _switch(FILES, "Whether the first row names the columns.", None)
    bins: int = _option(FILES, "N", _whole, "Ranges for each numeric categorical column.", 4)

    min_support: Fraction | None = _option(
        MINING, "SHARE", _support, "Such as 0.01, 1% or 3/7. Chosen from the data if not given."
    )
    min_count: int | None = _option(MINING, "N", _whole, "Support as a number of baskets.")
    exclude: tuple[str, ...] = _several(MINING, "ITEM", "Leave an item out; its baskets count.")
    by: tuple[str, ...] = _several(
        MINING, "COLUMN", 'Mine each segment on its own. Or "(SQL) AS name".'
    )
    taxonomy: Any = _option(MINING, "T", _as_given, "A table or file of (child, parent).")
    roll_up: int | None = _option(
        MINING, "N", _whole, "Replace each item by its ancestor N steps up the taxonomy."
    )
    labels: Any = _option(MINING, "T", _as_given, "A table or file of (item, name), or a column.")
    value: str | None = _option(MINING, "SQL", str, "An amount to sum, such as quantity * price.")

    min_length: int | None = _option(SELECTION, "N", _whole, "Fewest items in an itemset or rule.")
    max_length: int | None = _option(SELECTION, "N", _whole, "Most items in an itemset or rule.")
    containing: tuple[str, ...] = _several(SELECTION, "ITEM", "Require one of these items.")
    kind: str = _choice(SELECTION, "all|closed|maximal|generators", "Which itemsets.", "all")
    measure: tuple[str, ...] = _several(
        SELECTION,
        "NAME",
        f"An extra column, or all. For rules: {', '.join(extras('rules'))}. "
        f"For itemsets: {', '.join(extras('itemsets'))}.",
        _names,
    )
    filter: str | None = _option(SELECTION, "SQL", str, "A condition on columns and measures.")
    sort: str | None = _option(SELECTION, "COLUMN", str, "Order by this column, best first.")
    top: int | None = _option(
        SELECTION, "N", _whole, "Keep the best N. With no support given, the N most frequent."
    )

    min_confidence: Fraction = _option(RULES, "SHARE", _share, "Such as 0.8.", Fraction(1, 2))
    min_lift: Fraction | None = _option(RULES, "X", _lift, "Such as 1.5.")
    max_antecedent: int | None = _option(RULES, "N", _whole, "Most items on the left.")
    max_consequent: int | None = _option(RULES, "N", _whole, "Most items on the right.")
    antecedent: tuple[str, ...] = _several(RULES, "ITEM", "The left holds one of these items.")
    consequent: tuple[str, ...] = _several(RULES, "ITEM", "The right holds one of these items.")
    non_redundant: bool = _switch(RULES, "Drop a rule if a smaller antecedent is as confident.")
    significant: Fraction | None = _option(
        RULES, "ALPHA", _positive_share, "Keep rules that pass a one-sided Fisher test."
    )
    correction: str = _choice(RULES, "holm|bonferroni|bh|none", "For many tests.", "holm")
    top_per_antecedent: int | None = _option(RULES, "N", _whole, "Keep the best N of each.")
    max_rules: int = _option(RULES, "N", _whole, "Refuse to make more rules.", 50_000_000)

    counting: str = _choice(
        EXECUTION,
        "auto|join|bitmap|dense|sparse",
        "join is the plainest SQL; dense and sparse fix how bitmaps start. Same results.",
        "auto",
    )
    max_itemsets: int | None = _option(
        EXECUTION, "N", _whole, f"Refuse to mine more sets. Default: {MAX_ITEMSETS}."
    )
    trace: bool = _switch(EXECUTION, "Show each level: joined, pruned, counted, frequent.")
    memory_limit: str | None = _option(EXECUTION, "SIZE", _bytes, "For the engine, such as 4GB.")
    threads: int | None = _option(EXECUTION, "N", _whole, "For the engine.")
    work_schema: str | None = _option(
        EXECUTION, "NAME", str, "PostgreSQL, Spark: keep the work tables in this schema."
    )
    pull: bool = _switch(EXECUTION, "PostgreSQL: stream the baskets out and mine them locally.")

    def updated(self, given: Mapping[str, Any], *groups: str) -> "Options":
        """These options with `given` checked and applied. `groups` limits what may be given."""
        allowed = {option.name: option for option in options_of(*groups)}
        changes: dict[str, Any] = {}
        for name, value in given.items():
            if name not in allowed:
                if hasattr(self, name):
                    raise InputError(f"The option {name} does not apply here.")
                raise unknown("option", name, allowed)
            option = allowed[name]
            try:
                changes[name] = option.default if value is None else option.metadata["parse"](value)
            except ValueError as error:
                raise InputError(f"{flag(name)} {value}: it must be {error}.") from None
        options = replace(self, **changes)
        options._check()
        return options

    def only(self, *names: str) -> "Options":
        """These options, if none but `names` was given."""
        for name in self.given():
            if name not in names:
                raise InputError(f"The option {name} does not apply here.")
        return self

    def given(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        values = ((option, getattr(self, option.name)) for option in fields(self))
        return {
            option.name: value
            for option, value in values
            if value is not None and (option.default is None or value != option.default)
        }

    @property
    def has_support(self) -> bool:
        return self.min_support is not None or self.min_count is not None

    @property
    def itemset_budget(self) -> int:
        return self.max_itemsets or MAX_ITEMSETS

    @property
    def segments(self) -> dict[str, str | None]:
        """Each --by name, with its SQL if it is no plain column."""
        found = ((by, re.fullmatch(r"(?is)(.*[()].*)\s+AS\s+(\w+)\s*", by)) for by in self.by)
        return dict((match[2], match[1]) if match else (by, None) for by, match in found)

    @property
    def by_columns(self) -> list[str]:
        return [name for name, sql in self.segments.items() if sql is None]

    def _check(self) -> None:
        if self.table is not None and self.query is not None:
            raise InputError("Give --table or --query, not both.")
        if self.min_length and self.max_length and self.min_length > self.max_length:
            raise InputError("--min-length is above --max-length, so nothing can match.")
        if (self.roll_up or 0) > 64:
            raise InputError("--roll-up goes at most 64 steps up the taxonomy.")
        if self.correction != Options.correction and not self.significant:
            raise InputError("--correction needs --significant, such as --significant 0.05.")
        if self.roll_up and self.taxonomy is None:
            raise InputError("--roll-up needs --taxonomy, a table or file of (child, parent).")


def options_of(*groups: str) -> Iterator[Field[Any]]:
    """The options of some groups, or of all."""
    return (f for f in fields(Options) if not groups or f.metadata["group"] in groups)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def ratio(share: Fraction) -> dict[str, int]:
    """The least fraction at or above `share` whose terms are small enough for SQL.

    No count over a total of at most MAX_BASKETS lies between the two, so they select alike.
    """
    near = share.limit_denominator(MAX_BASKETS)
    numerator, denominator = near.numerator, near.denominator
    if near < share:
        # Step to the next term of the Farey sequence.
        first = -pow(numerator, -1, denominator) % denominator
        following = first + (MAX_BASKETS - first) // denominator * denominator
        numerator, denominator = (numerator * following + 1) // denominator, following
    return {"numerator": numerator, "denominator": denominator}


def percent(share: Fraction | float) -> str:
    return f"{float(share) * 100:.4g}%"
