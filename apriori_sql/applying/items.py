"""Pairs the rules' items with the baskets', whatever their types and labels."""

import re

from ..engines.base import Engine
from ..errors import InputError, listing
from ..mining.encoding import Census, item_counts
from ..sources.hierarchy import label_or_item
from ..statements import Column, Dialect, Relation, Select, Table
from .saved import Saved

SAME_OPTIONS = (
    "If the rules were mined with --taxonomy, --roll-up or --labels, give the same option here."
)
BY_CODE = "Rules that are mined without --labels hold codes, which always match. Label them here."


def paired_items(
    census: Census,
    saved: Saved,
    rules: Table,
    column: Column,
    labels: Relation | None,
    typed: bool,
) -> tuple[Relation, Table, Table | None]:
    """The rules' sides, their items paired with those in the baskets' `column`, and the labels.

    `typed` says that the user typed the basket, so its items have no type of their own.
    """
    engine, dialect, step = census.engine, census.engine.dialect, census.engine.dialect.step
    by_value = is_respelled(column) and not labels
    item = "item"
    if by_value:
        item = f"CAST(item AS {column.type})"
    elif saved.numerals and (saved.in_json or typed or census.lines.item_kind == "integer"):
        item = "CAST(item AS BIGINT)"
    sides: Relation = step("apply/sides", rules=rules, item=item)
    if engine.columns(sides)[-1].kind == "text":
        sides = step("apply/sides", rules=rules, item=dialect.exact(item))
    counts: Relation = engine.store("counts", item_counts(census))
    spelled, names = "counts.item", None
    if labels:
        # A typed item that has no label may itself be one.
        coded = dialect.select(counts, where="FALSE") if typed else counts
        names = engine.store("labels", step("source/labels", labels=labels, items=coded))
        sides = _renamed(engine, sides, labels, names)
        # Saved rules hold codes or labels throughout. A typed one may mix them.
        if saved.typed or not engine.fetch(step("apply/named", sides=sides, labels=names)):
            sides = _labelled(dialect, sides, "id, rule, segment", names, "item")
        counts = _labelled(dialect, counts, "items.*", names, "name")
        spelled = "counts.name"
    same = [spelled, "wanted.item"]
    same_item = " = ".join(same if by_value else (engine.dialect.exact_text(side) for side in same))
    pairing = step("apply/items", sides=sides, counts=counts, same_item=same_item)
    try:
        items = engine.store("items", pairing)
        _check_items(census, items, typed, f"{SAME_OPTIONS} {BY_CODE}" if labels else SAME_OPTIONS)
    except InputError as error:
        if not by_value or not error.statement:
            raise
        raise InputError(
            f"The rules' items are not of the baskets' type, {column.type}. {SAME_OPTIONS}\n{error}"
        ) from None
    return sides, items, names


def _renamed(engine: Engine, sides: Relation, given: Relation, labels: Table) -> Select:
    """The rules' items, with each former label replaced by the present one."""
    step = engine.dialect.step
    aliases = engine.store("aliases", step("apply/aliases", given=given, labels=labels))
    if shared := engine.fetch(step("apply/ambiguous", aliases=aliases, sides=sides)):
        raise InputError(
            f"The rules name {listing(item for (item,) in shared)}, and several items here have "
            f"such a label. {BY_CODE}"
        )
    return _labelled(engine.dialect, sides, "id, rule, segment", aliases, "item")


def _labelled(dialect: Dialect, rows: Relation, columns: str, labels: Table, alias: str) -> Select:
    name = label_or_item(dialect)
    return dialect.step(
        "apply/labelled", rows=rows, columns=columns, labels=labels, name=name, alias=alias
    )


def _check_items(census: Census, items: Table, typed: bool, hint: str) -> None:
    engine = census.engine
    absent = engine.fetch(engine.dialect.step("apply/absent", items=items))
    if absent and absent[0][0] is None:
        raise InputError("A rule has NULL as an item. Remove it from the rules.")
    if absent and census.baskets and not typed:
        count = absent[0][1]
        engine.journal.notice(
            f"{count:,} of the rules' items {'is' if count == 1 else 'are'} in no basket: "
            f"{listing(item for item, _ in absent)}{', …' if count > len(absent) else '.'} " + hint
        )


def is_respelled(column: Column) -> bool:
    """Whether a file may spell such values differently, or give them back as text.

    The rules' values then take the baskets' type. All others are compared as text, so that
    007 is never 7.
    """
    dated = re.match(r"(date|time|timestamp\w*|uuid)\b", column.type, re.IGNORECASE)
    return column.kind in ("number", "boolean") or (column.kind == "other" and bool(dated))
