"""`compare`: the itemsets or rules that set a segment apart from its baseline."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from statistics import NormalDist

from ..errors import InputError, unknown
from ..mining.budget import TooMany
from ..mining.encoding import Support, thresholds
from ..mining.lattice import Lattice, Scope
from ..mining.miner import SEGMENT_FLOOR
from ..options import Ranking
from ..options.analyses import CompareCommand
from ..run import Answer, Run
from ..selection.columns import CODES, ITEMS
from ..selection.containment import containment
from ..selection.itemsets import dictionary, holding, names
from ..selection.ranking import rank
from ..statements import Relation, Table
from .basis import answer, coded_baskets, fixed_columns, given_support

# With no support given, at most so many sets are mined, since each is counted in every segment.
MOST_SETS = 200_000
SHARES = {"itemsets": "support", "rules": "confidence"}


def comparison(run: Run, options: CompareCommand) -> Answer:
    engine, dialect, step = run.engine, run.engine.dialect, run.engine.dialect.step
    kind, share, rules = options.of, SHARES[options.of], options.of == "rules"
    figures = ["count", share, "baseline_count", f"baseline_{share}", "difference", "ratio"]
    codes = CODES[kind] if run.labels else {}
    sort = options.sort or "difference"
    columns = fixed_columns(kind, run.transactions, ITEMS[kind], [*figures, "p_value"], sort, codes)
    lattice = _mined(run, options)
    baseline = _baseline(lattice, options.baseline)

    engine.journal.begin("Match the segments' itemsets")
    spelled = names(lattice, lattice.members, lattice.itemsets)
    same = step("analyses/same_sets", names=spelled, itemsets=lattice.itemsets)
    sets = engine.store("same_sets", same)
    links = engine.store("links", step("analyses/links", subsets=lattice.all_subsets, sets=sets))
    counts = _in_both_groups(lattice, _segment_counts(lattice, sets), baseline)

    engine.journal.begin("Test the differences")
    # An itemset's support is the confidence of its rule from the empty set.
    supports = dialect.select(links, "DISTINCT id, 0 AS subset, 0 AS dropped")
    contrasts = engine.store(
        "contrasts", step("analyses/contrasts", links=links if rules else supports, counts=counts)
    )
    changes = _significant(lattice, contrasts, links, options)
    wanted = step(
        "select/wanted",
        itemsets=lattice.itemsets,
        min_length=options.min_length or 1,
        max_length=None,
        holding=holding(lattice, lattice.members, options.containing),
    )
    rows = step(
        "analyses/change_rows",
        by=columns.segments,
        of_itemsets=not rules,
        of_rules=rules,
        share=share,
        baseline_share=f"baseline_{share}",
        codes=[f"{sql} AS {name}" for name, sql in codes.items()],
        changes=changes,
        segments=lattice.segments,
        names=spelled,
        wanted=wanted,
    )
    ranking = Ranking(
        top=options.top, filter=options.filter, sort=options.sort and options.sort.as_typed
    )
    size = None if options.sort else "abs(difference) DESC"
    selection = replace(rank(engine, rows, rows, columns, ranking, best_first=size), kind="changes")
    if_empty = (
        f"No difference passes the test at {float(options.significant):g} and the other options, "
        f"among {engine.size(contrasts):,} that were tested. --significant 1 shows them all."
    )
    return answer(run, lattice, selection, if_empty, options.containing)


def _mined(run: Run, options: CompareCommand) -> Lattice:
    scope, engine = Scope(options.max_length), run.engine
    if support := given_support(options):
        return run.lattice(scope, support)
    # A support that suits the whole may not suit a small segment, if a few long baskets are alike.
    whole = run.miner(replace(run.transactions, by_names=()))
    before, floor = set(engine.work), SEGMENT_FLOOR
    found = whole.at_useful_support(scope, announce=False)
    share = found.support.share or Fraction(found.support.of(0), max(found.census.baskets, 1))
    while True:
        engine.drop_all_but(before)
        support = Support(share, floor)
        with suppress(TooMany):
            lattice = run.miner().mine(scope, support, options.max_itemsets or MOST_SETS)
            run.journal.notice(f"No support was given. Chose {support}.")
            return lattice
        floor *= 2


def _baseline(lattice: Lattice, values: tuple[str, ...]) -> int | None:
    """The id of the segment that has these values."""
    engine, census = lattice.engine, lattice.census
    texts = [f"coalesce({engine.dialect.cast(c, 'TEXT')}, 'NULL')" for c in census.lines.by]
    known = engine.fetch(engine.dialect.select(census.segments, ["id", *texts], order=["id"]))
    if len(known) == 1:
        raise InputError(
            f"Every basket is in one segment, {' / '.join(known[0][1:])}, so there is nothing to "
            "compare it with. Check --by and --where."
        )
    if not values or not known:
        return None
    for id, *spelled in known:
        if tuple(spelled) == values:
            return int(id)
    raise unknown("segment", " / ".join(values), (" / ".join(row[1:]) for row in known))


def _segment_counts(lattice: Lattice, sets: Table) -> Table:
    """Mining knows a set's count only where it is frequent, so all are counted anew."""
    engine, step, census = lattice.engine, lattice.engine.dialect.step, lattice.census
    items = dictionary(lattice)
    shared = engine.store("shared_items", step("analyses/shared_items", dictionary=items))
    members = step(
        "analyses/shared_members",
        members=lattice.members,
        dictionary=items,
        shared=shared,
        sets=sets,
    )
    baskets = coded_baskets(census, shared, None)
    held = containment(engine, members, baskets)
    counts = step(
        "analyses/segment_counts",
        covers=held.covers,
        ends=held.ends,
        baskets=baskets,
        segments=census.segments,
    )
    return engine.store("segment_counts", counts)


def _in_both_groups(lattice: Lattice, counts: Table, baseline: int | None) -> Table:
    engine, dialect, step = lattice.engine, lattice.engine.dialect, lattice.engine.dialect.step
    census, rest = lattice.census, baseline is None
    size = census.baskets
    if baseline:
        ((size,),) = engine.fetch(dialect.select(census.segments, "baskets", f"id = {baseline}"))
    sizes = step(
        "analyses/baselines",
        baskets=str(size),
        rest=rest,
        baseline=baseline,
        segments=lattice.segments,
    )
    # With a count, no baseline is set aside as too small.
    support = replace(lattice.support, count=lattice.support.count or 1)
    baselines = thresholds(replace(census, segments=engine.store("baselines", sizes)), support)
    both = step(
        "analyses/both_counts",
        counts=counts,
        rest=rest,
        baseline=baseline,
        segments=lattice.segments,
        baselines=baselines,
    )
    return engine.store("both_counts", both)


def _significant(
    lattice: Lattice, contrasts: Table, links: Table, options: CompareCommand
) -> Relation:
    engine, dialect, step = lattice.engine, lattice.engine.dialect, lattice.engine.dialect.step
    alpha = float(options.significant)
    passing = step(
        "rules/significant",
        rules=step("analyses/two_sided", tested=step("rules/fisher", rules=contrasts)),
        # A corrected p-value may exceed 1.
        correction=dialect.literal(options.correction if alpha < 1 else "none"),
        alpha=dialect.literal(repr(alpha)),
    )
    changes = engine.store("changes", passing)
    if not options.non_redundant:
        return changes
    # So many standard errors that chance carries any explained change past them only at alpha.
    z = -NormalDist().inv_cdf(alpha / 2 / max(engine.size(changes), 1))
    unexplained = step(
        f"analyses/unexplained_{options.of}", changes=changes, links=links, z=f"{z:.6f}"
    )
    return engine.store("unexplained", unexplained)
