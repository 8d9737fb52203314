"""What each of a ladder of supports gives, from one run of the miner."""

from fractions import Fraction
from math import ceil

from ..engines.base import Engine
from ..mining.encoding import Support
from ..mining.lattice import Lattice, Scope
from ..mining.miner import USEFUL_ITEMSETS, Miner
from ..mining.support import Search
from ..options import percent
from ..statements import Relation, union
from .findings import Rung, Sizes

PERCENTS = "99 98 95 90 80 70 60 50 40 30 20 10 5 2 1 0.5 0.2 0.1 0.05 0.02 0.01"
SHARES = [Fraction(text) / 100 for text in PERCENTS.split()]
# A support is given up once it has more itemsets than this, or more candidates in one level.
COUNTED_ITEMSETS, COUNTED_CANDIDATES = 60_000, 400_000
# In fewer of a sample's baskets than this, chance makes too many sets look frequent.
FEWEST_IN_SAMPLE = 20
# Below this many baskets a pattern is chance, unless there are few baskets in all.
FEWEST_SUGGESTED = 10


class _Climb(Search):
    """Starts on the lowest rung, and steps up whenever that has too many itemsets."""

    def __init__(self, min_counts: list[int]) -> None:
        super().__init__(COUNTED_ITEMSETS, rounded=False, min_count=min(min_counts))
        self._min_counts = min_counts
        # Every frequent pair is found from this count up.
        self.paired = self.min_count

    @property
    def keeps_ties(self) -> bool:
        return False

    def start(self, engine: Engine, item_counts: Relation, baskets: int) -> Support:
        return Support(count=self.min_count)

    def _raised(self, lattice: Lattice) -> Support | None:
        engine, sets = lattice.engine, union(lattice.levels, "count")
        step = engine.dialect.step
        too_low = engine.fetch(step("level/nth", sets=sets, skip=self.keep))
        if len(lattice.levels) > 1:
            joins = step("profile/crowded", level=lattice.levels[-1], candidates=COUNTED_CANDIDATES)
            too_low += engine.fetch(joins)
        crowded = max((count or 0 for (count,) in too_low), default=0)
        if crowded < self.min_count:
            return None
        self.min_count = min((n for n in self._min_counts if n > crowded), default=crowded + 1)
        if len(lattice.levels) == 1:
            self.paired = self.min_count
        return Support(count=self.min_count)


def climb(miner: Miner, baskets: int, studied: int) -> list[Rung]:
    """The rungs worth showing, highest first. The miner has `studied` of all the `baskets`."""
    engine, sampled = miner.lines.engine, studied < baskets
    # Of shares that come to one count, the lowest is kept.
    shares = {ceil(share * studied): share for share in SHARES}
    shares = {n: s for n, s in shares.items() if n >= (FEWEST_IN_SAMPLE if sampled else 2)}
    if not shares:
        return []
    search = _Climb(list(shares))
    lattice = miner.mine(Scope(), search)
    counting = engine.dialect.step(
        "profile/ladder",
        min_counts=[str(n) for n in shares],
        levels=union(lattice.levels, "count", place="size"),
    )
    found = {n: [int(sets) for sets in counts] for n, *counts in engine.fetch(counting)}
    rungs = []
    for n, share in shares.items():
        items, pairs, itemsets = found.get(n, (0, 0, 0))
        counts = (ceil(share * baskets), items, pairs, itemsets)
        if n >= search.paired:
            rungs.append(Rung(float(share), *counts, sampled, at_least=n < search.min_count))
    # One rung without pairs, and three with too many itemsets, show where the ladder ends.
    first = max(sum(not rung.pairs for rung in rungs) - 1, 0)
    return rungs[first : sum(not rung.at_least for rung in rungs) + 3]


def suggested(ladder: list[Rung], baskets: int) -> Rung | None:
    """The lowest support that gives a readable result, of patterns that are more than chance."""
    readable = [r for r in ladder if r.pairs and not r.at_least and r.itemsets <= USEFUL_ITEMSETS]
    solid = [rung for rung in readable if rung.min_count >= min(FEWEST_SUGGESTED, baskets // 20)]
    return solid[-1] if solid else readable[0] if readable else None


def advice(ladder: list[Rung], choice: Rung | None, sizes: Sizes) -> str:
    crowded = next((rung for rung in ladder if rung.at_least), None)
    condense = "--max-length or --kind closed"
    if choice:
        about = "about " * choice.estimated
        start = (
            f"Start with --min-support {percent(choice.support)} ({choice.min_count:,} baskets): "
            f"{about}{choice.itemsets:,} itemsets."
        )
        return start + (
            f" At {percent(crowded.support)} or less, add {condense}." if crowded else ""
        )
    if sizes.largest < 2:
        return "No basket has two items, so there are no rules. Check --tid and --item."
    if paired := next((rung for rung in ladder if rung.pairs), None):
        return (
            f"No support gives a short result with pairs in it. "
            f"Try --min-support {percent(paired.support)} with {condense}."
        )
    if ladder:
        return (
            f"No two items share {ladder[-1].min_count:,} baskets. Try a lower --min-count, "
            "or group the items with --taxonomy and --roll-up."
        )
    return "No support can be suggested for these baskets."
