"""--top with no support: lowers the support until enough rows pass."""

from collections.abc import Callable

from ..errors import BudgetError, InputError
from ..mining.budget import TooMany
from ..mining.lattice import Lattice, Scope
from ..mining.miner import Miner
from ..mining.support import Search
from ..options import Question
from .ranking import Selection

# A first guess at the itemsets it takes to find one row, when not every itemset is one.
ITEMSETS_PER_ROW = 10
SEARCHED_ITEMSETS = 1_000_000


def most_frequent(
    miner: Miner,
    options: Question,
    scope: Scope,
    rules: bool,
    select: Callable[[Lattice], Selection],
) -> tuple[Lattice, Selection]:
    """Exact, because whatever the support, every row at or above it is found."""
    engine, top = miner.lines.engine, options.top or 1
    for name, given in (
        ("--by", miner.lines.by),
        ("--kind maximal", options.kind == "maximal"),
        ("--significant", rules and options.significant),
    ):
        if given:
            raise InputError(
                f"--top with {name} needs a support. Give --min-support or --min-count."
            )
    if top > (options.max_rules if rules else miner.most_itemsets):
        raise BudgetError(f"--top {top} is over the budget. Lower it, or give a support.")
    filtered = rules or scope != Scope(scope.depth) or options.filter or options.min_length
    search = Search(top * (ITEMSETS_PER_ROW if filtered else 1), rounded=False)
    # A question with fewer answers than it asks for would go down to one basket, and explode.
    most_itemsets = miner.options.max_itemsets or max(SEARCHED_ITEMSETS, 2 * search.keep)
    reached = ""
    while True:
        before = set(engine.work)
        try:
            lattice = miner.mine(scope, search, most_itemsets)
        except TooMany as refusal:
            cause = (
                f"{reached}The search for the top {top:,} came to a count of "
                f"{search.min_count:,}. {refusal.cause}"
            )
            raise TooMany(refusal.what, cause, refusal.ways) from None
        selection = select(lattice)
        found = engine.size(selection.counted)
        if found >= top or search.min_count == 1:
            return lattice, selection
        reached = f"With {lattice.support} there are {found:,} such rows. "
        engine.drop_all_but(before)
        if search.crowded:
            search.keep *= min(max(3, 2 * top // max(found, 1)), 10)
        else:
            search.floor /= 2
