"""What the analyses share: the mining that they rest on, and the checking of their columns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from ..errors import InputError, unknown
from ..mining.encoding import Census, Support
from ..mining.lattice import Lattice
from ..options import Question, percent
from ..options.mining import Thresholds
from ..run import Answer, Run
from ..selection.columns import Columns
from ..selection.empty import unknown_items, unused_labels, why_empty
from ..selection.ranking import Selection
from ..sources.transactions import Transactions
from ..statements import Relation

# Low enough for the long tail. The share keeps the pairs of a very large source within bounds.
LONG_TAIL = Support(Fraction(1, 100_000), 5)


def given_support(options: Thresholds) -> Support | None:
    return Support(options.min_support, options.min_count) if options.has_support else None


def coded_baskets(census: Census, items: Relation, segment: str | None) -> Relation:
    """Every basket, for `containment`. `items` are (id, source_item), and by `segment` if given."""
    key = [f"lines.{column}" for column in census.key]
    baskets = census.engine.dialect.step(
        "apply/baskets", key=key, lines=census.lines.rows, items=items, segment=segment
    )
    return census.engine.store_numbered("baskets", baskets)[1]


def fixed_columns(
    kind: str,
    lines: Transactions,
    first: Sequence[str],
    figures: Sequence[str],
    sort: str,
    last: Iterable[str] = (),
) -> Columns:
    """The segment columns and these, once sure that none clashes and `sort` is among them."""
    by, quote, names = list(lines.by_names), lines.engine.dialect.quote, [*first, *figures, *last]
    for name in by:
        if name.lower() in names:
            raise InputError(
                f'--by {name} has the name of a result column. Give --by "({name}) AS other".'
            )
    sortable = {name.lower(): name for name in (*by, *names) if name != "rank"}
    if sort.lower() not in sortable:
        raise unknown("column to sort by", sort, sortable.values())
    segments = [f"{c} AS {quote(name)}" for c, name in zip(lines.by, by, strict=True)]
    return Columns(kind, by, [*by, *names], [], sortable[sort.lower()], segments, [], [*figures])


def answer(
    run: Run, lattice: Lattice, selection: Selection, if_empty: str, named: Sequence[str] = ()
) -> Answer:
    """With the notices that mined rows have. `named` are the items that options ask for."""
    support, baskets = lattice.support, lattice.census.baskets
    checked = run.answer(selection, baskets)
    question, labelled = Question(containing=named), run.reading.labels is not None
    if not lattice.size:
        if_empty = why_empty(lattice, question, False)
    for notice in (
        unknown_items(run.transactions, run.lines, question),
        labelled and unused_labels(lattice),
        not run.engine.size(selection.counted) and if_empty,
    ):
        if notice:
            run.journal.notice(notice)
    settled = {
        "min_support": support.share and percent(support.share),
        "min_count": support.count,
        "counting": lattice.counting,
    }
    return replace(checked, settings=run.settings(baskets, settled), lattice=lattice)
