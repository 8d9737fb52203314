"""--taxonomy and --labels: the two lookups that say more about items."""

from dataclasses import replace
from typing import Any

from ..errors import InputError, listing
from ..options import Reading
from ..statements import Column, Dialect, Relation, Select
from .names import find_column
from .source import Source
from .transactions import Transactions


def apply_taxonomy(source: Source, lines: Transactions, options: Reading) -> Transactions:
    """The lines with their ancestors."""
    lines = replace(lines, excluded=options.exclude)
    if options.taxonomy is None:
        return lines
    engine, dialect = source.engine, source.engine.dialect
    rows, columns = _two_columns(source, options.taxonomy, "--taxonomy", ("child", "parent"))
    # Items and categories share one array, so they need one type.
    as_text = not lines.item_kind == columns[0].kind == columns[1].kind == "integer"
    taxonomy = engine.store("taxonomy", _pairs(source, rows, columns, ("child", "parent"), as_text))
    ancestors = engine.store("ancestors", dialect.step("source/ancestors", taxonomy=taxonomy))
    if cycle := engine.fetch(dialect.select(ancestors, "child", "child = ancestor", ["child"], 12)):
        raise InputError(
            f"The taxonomy has a cycle through {listing(child for (child,) in cycle)}. "
            "Remove the row that makes an item its own ancestor."
        )
    if excluded := lines.is_excluded:
        # An excluded item must not count towards its categories, but its basket stays.
        item = f"CASE WHEN NOT ({excluded}) THEN item END AS item"
        lines = replace(lines, rows=dialect.select(lines.rows, [*lines.others, item]))
    if as_text:
        item = dialect.exact_text("item")
        text = dialect.select(lines.rows, [*lines.others, f"{item} AS item"])
        lines = replace(lines, rows=text, item_kind="text")
    if engine.fetch(dialect.step("source/unmatched", lines=lines.rows, taxonomy=taxonomy)):
        engine.journal.notice("No item is a child in the taxonomy. Its first column is (child).")
    file = "source/rolled_up" if options.roll_up else "source/generalized"
    up = _steps_up(source, taxonomy, options.roll_up) if options.roll_up else ancestors
    generalized = dialect.step(file, others=lines.others, lines=lines.rows, ancestors=up)
    return replace(lines, rows=engine.store("generalized", generalized), ancestors=ancestors)


def _steps_up(source: Source, taxonomy: Relation, steps: int) -> Relation:
    engine, dialect = source.engine, source.engine.dialect
    up: Relation = dialect.select(taxonomy, "child, parent AS ancestor")
    for _ in range(steps - 1):
        up = engine.store("parents", dialect.step("source/parents", below=up, taxonomy=taxonomy))
    return up


def read_labels(source: Source, lines: Transactions, given: Any) -> Relation | None:
    """Rows of (item, name), both as text. `lines` are as the source gave them."""
    given = source.labels if given is None else given
    if given is None:
        return None
    engine, names = source.engine, ("item", "name")
    if lines.has_label:
        rows, columns = lines.rows, [Column(name, "", "other") for name in ("item", "label")]
    else:
        rows, columns = _two_columns(source, given, "--labels", names)
    return engine.store("given_labels", _pairs(source, rows, columns, names, True))


def label_or_item(dialect: Dialect) -> str:
    """SQL for how an item is shown, where `items` is left-joined to `labels`."""
    return dialect.exact(dialect.expression("coalesce(labels.name, CAST(items.item AS TEXT))"))


def _two_columns(
    source: Source, given: Any, option: str, names: tuple[str, str]
) -> tuple[Relation, list[Column]]:
    rows = source.lookup(given, option)
    columns = source.engine.columns(rows) or [Column(name, "", "other") for name in names]
    named = [column for name in names if (column := find_column(name, columns))]
    if len(named) != 2 and len(columns) != 2:
        raise InputError(
            f"{option} needs two columns, or columns named {names[0]} and {names[1]}. "
            f"It has: {listing(column.name for column in columns)}."
        )
    return rows, named if len(named) == 2 else columns


def _pairs(
    source: Source, rows: Relation, columns: list[Column], names: tuple[str, str], as_text: bool
) -> Select:
    dialect = source.engine.dialect
    quoted = [dialect.quote(column.name) for column in columns]
    values = [
        dialect.exact_text(name) if as_text else dialect.cast(name, "BIGINT") for name in quoted
    ]
    return dialect.select(
        rows,
        [f"{value} AS {name}" for value, name in zip(values, names, strict=True)],
        " AND ".join(f"{name} IS NOT NULL" for name in quoted),
    )
