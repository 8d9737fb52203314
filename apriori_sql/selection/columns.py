"""Which columns a result has, and which more its options need."""

from dataclasses import dataclass

from ..errors import InputError, unknown
from ..options import Options
from ..sources.lines import Lines
from ..statements.dialects import Dialect
from ..statements.measures import ALWAYS, extras, measures

ITEMS = {"itemsets": ["items"], "rules": ["antecedent", "consequent"]}
COUNTS = {"itemsets": ["size", "count"], "rules": ["count", "antecedent_count", "consequent_count"]}
VALUES = {"itemsets": ["value"], "rules": ["value", "antecedent_value", "consequent_value"]}


@dataclass(frozen=True)
class Columns:
    kind: str
    by: list[str]
    shown: list[str]
    # The measures to compute: those shown, and those that --filter mentions.
    needed: list[str]
    sort: str
    # As SQL: the segment columns, and the measures and values.
    segments: list[str]
    computed: list[str]

    @classmethod
    def of(cls, kind: str, dialect: Dialect, lines: Lines, options: Options) -> "Columns":
        known, by = measures(kind), list(lines.by_names)
        values = VALUES[kind] * lines.has_value
        fixed = [*ITEMS[kind], *COUNTS[kind]]
        for name in by:
            if name.lower() in (*fixed, *known, *values):
                raise InputError(
                    f"--by {name} has the name of a result column. Rename it, with --query."
                )
        for name in options.measure:
            if name != "all" and name not in known:
                raise unknown(f"measure of {kind}", name, [*extras(kind), "all"])
        sortable = {name.lower(): name for name in (*by, *fixed, *known, *values)}
        sort = options.sort or ("lift" if kind == "rules" and not is_top_k(options) else "count")
        if sort.lower() not in sortable:
            if sort.lower() in VALUES[kind]:
                raise InputError(f"--sort {sort} needs --value, such as 'quantity * price'.")
            raise unknown("column to sort by", sort, sortable.values())
        sort = sortable[sort.lower()]
        asked = extras(kind) if "all" in options.measure else options.measure
        shown = list(dict.fromkeys(name for name in (*ALWAYS, *asked, sort) if name in known))
        mentioned = dialect.words(options.filter or "", "--filter")
        needed = [*shown, *(name for name in known if name in mentioned and name not in shown)]
        return cls(
            kind,
            by,
            [*by, *fixed, *shown, *values],
            needed,
            sort,
            [f"{c} AS {dialect.quote(name)}" for c, name in zip(lines.by, by, strict=True)],
            [f"{dialect.translate(known[name].formula)} AS {name}" for name in needed] + values,
        )


def is_top_k(options: Options) -> bool:
    """Whether --top, with no support given, asks for the most frequent rows."""
    by_count = (options.sort or "count").lower() in ("count", "support")
    return options.top is not None and not options.has_support and by_count
