"""Which columns a result has, and which more its options need."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..errors import InputError, unknown
from ..sources.transactions import Transactions
from ..statements.measures import ALWAYS, extras, measures

ITEMS = {"itemsets": ["items"], "rules": ["antecedent", "consequent"]}
COUNTS = {"itemsets": ["size", "count"], "rules": ["count", "antecedent_count", "consequent_count"]}
VALUES = {"itemsets": ["value"], "rules": ["value", "antecedent_value", "consequent_value"]}
# With --labels, the codes behind the names, and where sql/select/*_rows.sql has them.
CODES = {
    "itemsets": {"item_codes": "names.codes"},
    "rules": {"antecedent_codes": "antecedents.codes", "consequent_codes": "consequents.codes"},
}


@dataclass(frozen=True)
class Columns:
    kind: str
    by: list[str]
    shown: list[str]
    # The measures to compute: those shown, and those that --filter mentions.
    needed: list[str]
    sort: str
    # As SQL: the segment columns, and the measures, values and codes.
    segments: list[str]
    computed: list[str]
    # Those of `shown` that are counts, measures or amounts. The others are names.
    figures: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls,
        kind: str,
        lines: Transactions,
        sort: str,
        asked: Sequence[str],
        filters: Sequence[str],
        customers: bool = False,
    ) -> Columns:
        """`asked` are the extra measures."""
        dialect = lines.engine.dialect
        known, by = measures(kind), list(lines.by_names)
        values = VALUES[kind] * lines.has_value + ["customers"] * customers
        codes = CODES[kind] if lines.naming.labels else {}
        fixed = [*ITEMS[kind], *COUNTS[kind]]
        for name in by:
            if name.lower() in (*fixed, *known, *values, *codes):
                raise InputError(
                    f"--by {name} has the name of a result column. Rename it, with --query."
                )
        for name in asked:
            if name != "all" and name not in known:
                raise unknown(f"measure of {kind}", name, [*extras(kind), "all"])
        sortable = {name.lower(): name for name in (*by, *fixed, *known, *values)}
        if sort.lower() not in sortable:
            if sort.lower() in VALUES[kind]:
                raise InputError(f"--sort {sort} needs --value, such as 'quantity * price'.")
            if sort.lower() == "customers":
                raise InputError("--sort customers needs --customer and --min-customers.")
            raise unknown("column to sort by", sort, sortable.values())
        sort = sortable[sort.lower()]
        asked = extras(kind) if "all" in asked else asked
        shown = list(dict.fromkeys(name for name in (*ALWAYS, *asked, sort) if name in known))
        mentioned = dialect.words(filters, "--filter")
        needed = [*shown, *(name for name in known if name in mentioned and name not in shown)]
        return cls(
            kind,
            by,
            [*by, *fixed, *shown, *values, *codes],
            needed,
            sort,
            [f"{c} AS {dialect.quote(name)}" for c, name in zip(lines.by, by, strict=True)],
            [f"{dialect.expression(known[name].formula)} AS {name}" for name in needed]
            + values
            + [f"{sql} AS {name}" for name, sql in codes.items()],
            [*COUNTS[kind], *shown, *values],
        )
