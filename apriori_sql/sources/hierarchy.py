"""--taxonomy and --labels: the two lookups that say more about items."""

from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ..engines.base import Engine
from ..errors import InputError, listing
from ..options import Reading
from ..statements import Column, Relation, Select, Table, union
from .catalogues import pair_columns
from .source import Source
from .transactions import Transactions

# The pairs of item and ancestor grow with the square of the depth.
MAX_DEPTH = 1_000
# Few taxonomies go higher than this, and every cycle does.
USUAL_DEPTH = 12


def apply_taxonomy(source: Source, lines: Transactions, options: Reading) -> Transactions:
    """The lines with their labels, exclusions and ancestors."""
    engine, dialect = source.engine, source.engine.dialect
    naming = replace(lines.naming, numeric=lines.item_kind == "number")
    items = dialect.select(lines.rows, "DISTINCT item")
    naming = replace(
        naming,
        labels=naming.labels or read_labels(source, lines, options),
        codes=dialect.select(items, f"{dialect.exact(naming.spelled(dialect, 'item'))} AS item"),
    )
    lines = replace(lines, naming=naming, excluded=options.exclude)
    if options.taxonomy is None:
        return lines
    rows, columns = pair_columns(source, lines, options, "taxonomy")
    # Items and categories share one array, so they need one type.
    as_text = not lines.item_kind == columns[0].kind == columns[1].kind == "integer"
    child, parent = (
        _code(lines, c) if as_text else dialect.cast(dialect.quote(c.name), "BIGINT")
        for c in columns
    )
    pairs = _pairs(source, rows, columns, [f"DISTINCT {child} AS child", f"{parent} AS parent"])
    taxonomy = engine.store("taxonomy", pairs)
    _check_depth(engine, taxonomy)
    ancestors = engine.store("ancestors", dialect.step("source/ancestors", taxonomy=taxonomy))
    assert naming.codes
    categories = dialect.select(taxonomy, f"{dialect.exact_text('parent')} AS item")
    lines = replace(lines, naming=replace(naming, codes=union([naming.codes, categories])))
    item = dialect.exact(naming.spelled(dialect, "item")) if as_text else "item"
    if excluded := lines.is_excluded:
        # An excluded item must not count towards its categories, but its basket stays.
        item = f"CASE WHEN NOT ({excluded}) THEN {item} END"
    leaves = dialect.select(lines.rows, [*lines.others, f"{item} AS item"])
    if engine.fetch(dialect.step("source/unmatched", lines=leaves, taxonomy=taxonomy)):
        engine.journal.notice("No item is a child in the taxonomy. Its first column is (child).")
    generalized = dialect.step(
        "source/rolled_up" if options.roll_up else "source/generalized",
        others=lines.others,
        lines=leaves,
        ancestors=_steps_up(engine, taxonomy, options.roll_up) if options.roll_up else ancestors,
        forked=dialect.step("source/forked", taxonomy=taxonomy, ancestors=ancestors)
        if lines.has_value
        else None,
        valued=lines.has_value,
    )
    return replace(
        lines,
        rows=engine.store("generalized", generalized),
        item_kind="text" if as_text else "integer",
        ancestors=ancestors,
    )


def _check_depth(engine: Engine, taxonomy: Table) -> None:
    """Refuse a cycle or a very long chain, before all its pairs are made."""
    high = engine.dialect.step("source/high", taxonomy=taxonomy, depth=USUAL_DEPTH)
    children: dict[Any, list[Any]] = {}
    for child, parent in engine.fetch(high):
        children.setdefault(parent, []).append(child)
    depths: dict[Any, int] = {}
    try:
        for node in TopologicalSorter(children).static_order():
            below = (depths[child] + 1 for child in children.get(node, ()))
            depths[node] = max(below, default=USUAL_DEPTH)
    except CycleError as error:
        raise InputError(
            f"The taxonomy has a cycle through {listing(sorted(set(error.args[1])), 12)}. "
            "Remove the row that makes an item its own ancestor."
        ) from None
    if (depth := max(depths.values(), default=0)) > MAX_DEPTH:
        raise InputError(
            f"The taxonomy is {depth:,} steps deep under {next(reversed(depths))}, and the limit "
            f"is {MAX_DEPTH:,}. Check that its second column is the parent, or leave out levels."
        )


def _steps_up(engine: Engine, taxonomy: Relation, steps: int) -> Relation:
    dialect = engine.dialect
    up: Relation = dialect.select(taxonomy, "child, parent AS ancestor")
    for _ in range(steps - 1):
        up = engine.store("parents", dialect.step("source/parents", below=up, taxonomy=taxonomy))
    return up


def read_labels(source: Source, lines: Transactions, options: Reading) -> Relation | None:
    """Rows of (item, name), both as text. `lines` are as the source gave them."""
    if options.labels is None and source.labels is None:
        return None
    engine, dialect = source.engine, source.engine.dialect
    rows, columns = pair_columns(source, lines, options, "labels")
    item, name = _code(lines, columns[0]), dialect.exact_text(dialect.quote(columns[1].name))
    pairs = _pairs(source, rows, columns, [f"{item} AS item", f"{name} AS name"])
    return engine.store("given_labels", pairs)


def _code(lines: Transactions, column: Column) -> str:
    """SQL for a lookup's column as text. If it or the items are numbers, it goes by its value."""
    dialect = lines.engine.dialect
    naming = replace(lines.naming, numeric="number" in (lines.item_kind, column.kind))
    return dialect.exact(naming.spelled(dialect, dialect.quote(column.name)))


def _pairs(source: Source, rows: Relation, columns: list[Column], selected: list[str]) -> Select:
    dialect = source.engine.dialect
    given = " AND ".join(f"{dialect.quote(column.name)} IS NOT NULL" for column in columns)
    return dialect.select(rows, selected, given)
