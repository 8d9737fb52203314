"""The itemsets that were asked for, spelled out."""

from ..mining.lattice import Lattice
from ..options import Question
from ..statements import Relation, Select, Table
from .customers import with_customers
from .kinds import of_kind
from .question import columns_for, longest
from .ranking import Selection, rank
from .value import value_shares


def select_itemsets(lattice: Lattice, options: Question) -> Selection:
    engine, step = lattice.engine, lattice.engine.dialect.step
    columns = columns_for("itemsets", lattice.census.lines, options)
    engine.journal.begin("Select the itemsets")
    itemsets, members = of_kind(lattice, options.kind)
    chosen = wanted(lattice, itemsets, members, options, rules=False)
    if options.min_customers:
        chosen = with_customers(lattice, chosen, "id", options.min_customers)
    if isinstance(chosen, Select):
        chosen = engine.store("chosen", chosen)
    valued: Relation = chosen
    if lattice.census.lines.has_value:
        valued = step("value/itemsets", itemsets=chosen, shares=value_shares(lattice, chosen))
    extremes = step("select/extremes", members=members, level=lattice.levels[0])
    rows = step(
        "select/itemset_rows",
        by=columns.segments,
        measures=columns.computed,
        itemsets=valued,
        names=names(lattice, members, chosen),
        extremes=extremes if columns.needed != ["support"] else None,
        segments=lattice.segments if columns.by else None,
    )
    return rank(engine, rows, chosen, columns, options)


def wanted(
    lattice: Lattice, itemsets: Relation, members: Relation, options: Question, rules: bool
) -> Relation:
    """Those of the itemsets that have the wanted length and items."""
    max_length = longest(options, rules)
    # A closure may be longer than any level.
    if max_length and max_length >= len(lattice.levels) and not lattice.scope.generators_only:
        max_length = None
    if not (options.min_length or max_length or options.containing):
        return itemsets
    return lattice.engine.dialect.step(
        "select/wanted",
        itemsets=itemsets,
        min_length=options.min_length,
        max_length=max_length,
        holding=holding(lattice, members, options.containing),
    )


def holding(lattice: Lattice, members: Relation, items: tuple[str, ...]) -> Select | None:
    dialect = lattice.engine.dialect
    required = lattice.census.lines.among("items.item", items)
    if required is None:
        return None
    return dialect.step(
        "select/holding", members=members, items=lattice.items, is_required=required
    )


def dictionary(lattice: Lattice, counted: bool = True) -> Select:
    """(id, item, code, count) of each frequent item, under its label if it has one."""
    dialect, lines = lattice.engine.dialect, lattice.census.lines
    items = lines.plain(lattice.items)
    return dialect.step(
        "select/dictionary",
        items=items,
        level=lattice.levels[0] if counted else None,
        counted=counted,
        **lines.naming.shown(dialect, items),
    )


def names(lattice: Lattice, members: Relation, sets: Relation) -> Table:
    """The item arrays of some sets."""
    # Where nearly every joined set is wanted, naming them all is cheaper than picking.
    joined = sum(level.joined for level in lattice.report[2:])
    every = (
        isinstance(sets, Table)
        and sets is lattice.itemsets
        and joined < 1.2 * lattice.size
        and sets.rows is not None
    )
    select = lattice.engine.dialect.step(
        "select/names",
        members=members,
        dictionary=dictionary(lattice, counted=False),
        sets=None if every else sets,
        labelled=lattice.census.lines.naming.labels is not None,
    )
    return lattice.engine.store("names", select)
