"""Sheets that give each item a ranked list of other items, as `related` and `substitutes` do."""

from collections.abc import Sequence
from fractions import Fraction

from ..mining.budget import TooMany
from ..mining.encoding import Support
from ..mining.lattice import Lattice, Scope
from ..options import ratio
from ..options.analyses import RelatedCommand, SubstitutesCommand
from ..run import Run
from ..selection.columns import Columns
from ..selection.itemsets import dictionary
from ..selection.ranking import ASCENDING, Selection, store_ranked
from ..statements import Relation, Select
from .basis import fixed_columns


def mine_pairs(run: Run, support: Support) -> Lattice:
    try:
        return run.lattice(Scope(depth=2), support)
    except TooMany as refusal:
        ways = [way for way in refusal.ways if not way.startswith("--max-length")]
        raise TooMany(refusal.what, refusal.cause, ways) from None


def pair_rules(lattice: Lattice, confidence: Fraction = Fraction(0)) -> Select:
    """Each frequent pair as a rule, both ways round. The id of a side is that of its item."""
    step = lattice.engine.dialect.step
    rules = step(
        "rules/first", subsets=lattice.all_subsets, itemsets=lattice.itemsets, **ratio(confidence)
    )
    return step(
        "rules/counts",
        rules=rules,
        itemsets=lattice.up_to(1),
        max_antecedent=None,
        antecedents=None,
        consequents=None,
    )


class Sheet:
    def __init__(self, run: Run, other: str, figures: Sequence[str], sort: str) -> None:
        """`other` names the column of the listed items."""
        self._run, self._other = run, other
        item, listed = (
            [name, f"{name}_name"] if run.labels else [name] for name in ("item", other)
        )
        names = [*item, "rank", *listed]
        self.columns: Columns = fixed_columns(other, run.transactions, names, figures, sort)

    def ranked(
        self,
        kind: str,
        lattice: Lattice,
        pairs: Relation,
        figures: list[str],
        options: RelatedCommand | SubstitutesCommand,
        best_first: str | None = None,
    ) -> Selection:
        """The best of these rules for each item. `figures` are SQL, as in sql/measures/.

        `best_first` is an ORDER BY key that replaces the column to sort by.
        """
        engine, columns, labels = self._run.engine, self.columns, self._run.labels
        dialect, quote = engine.dialect, engine.dialect.quote
        rows = dialect.step(
            "analyses/pair_rows",
            by=columns.segments,
            other=self._other,
            other_name=f"{self._other}_name",
            labelled=labels is not None,
            figures=figures,
            pairs=pairs,
            dictionary=engine.store("dictionary", dictionary(lattice)),
            segments=lattice.segments if columns.by else None,
        )
        by, sort = [quote(name) for name in columns.by], columns.sort
        ascending = options.sort.ascending if options.sort else None
        if ascending is None:
            ascending = sort in ASCENDING or sort not in columns.figures
        key = f"{quote(sort)}{'' if ascending else ' DESC'} NULLS LAST"
        best = dialect.step(
            "analyses/best_of_each",
            rows=rows,
            columns=[quote(name) for name in columns.shown],
            item=[*by, "item"],
            order=[best_first or key, self._other],
            condition=dialect.condition(options.filter, "--filter"),
            top=options.top,
        )
        stored = store_ranked(engine, best, options.filter)
        order = [*(f"{name} NULLS LAST" for name in by), "item", "rank"]
        return Selection(
            kind, dialect.select(stored), columns.shown, order, stored, ["rank", *columns.figures]
        )
