"""Pairs the rules' items with the baskets', whatever their types and labels."""

import re
from dataclasses import replace

from ..engines.base import Engine
from ..errors import InputError, listing
from ..mining.encoding import Census, item_counts
from ..sources.naming import Naming
from ..statements import Column, Dialect, Relation, Select, Table, union
from .saved import Saved

SAME_OPTIONS = (
    "If the rules were mined with --taxonomy, --roll-up or --labels, give the same option here."
)


def paired_items(
    census: Census, saved: Saved, rules: Table, column: Column, typed: bool
) -> tuple[Relation, Table, Naming]:
    """The rules' sides, their items paired with the baskets' `column`, and their names.

    `typed` says that the user typed the basket, so its items have no type of their own.
    """
    engine, dialect, step = census.engine, census.engine.dialect, census.engine.dialect.step
    naming = census.lines.naming
    sides: Relation = step("apply/sides", rules=rules, item="item")
    given = engine.columns(sides)[-1]
    counts = engine.store("counts", item_counts(census))
    may_hold_labels = naming.labels and not saved.names
    coded = _coded(engine, saved, sides, naming, counts) if may_hold_labels else None
    sides, item = coded or sides, "item"
    by_value = is_respelled(column) and not coded
    if by_value:
        item = as_typed(dialect, "item", given, column)
    elif naming.numeric:
        item = naming.spelled(dialect, "item")
    elif column.kind == "integer" or (saved.bare and (saved.in_json or typed) and not coded):
        stray = dialect.expression(
            "NOT regexp_matches(CAST(item AS TEXT), '^(0|-?[1-9][0-9]{0,17})$')"
        )
        if given.kind == "text" and not engine.fetch(dialect.select(sides, "1", stray, limit=1)):
            item = "CAST(item AS BIGINT)"

    def converted(rows: Relation, others: str) -> Select:
        select = dialect.select(rows, f"{others}, {item} AS item")
        if engine.columns(select)[-1].kind != "text":
            return select
        return dialect.select(rows, f"{others}, {dialect.exact(item)} AS item")

    if given.kind == "number" and not by_value:
        naming = replace(naming, numeric=True)
    same = ["counts.item", "wanted.item"]
    if not by_value:
        same = [dialect.exact(naming.spelled(dialect, side)) for side in same]
    try:
        sides = converted(sides, "id, rule, segment")
        pairing = step("apply/items", sides=sides, counts=counts, same_item=" = ".join(same))
        items = engine.store("items", pairing)
        if engine.fetch(dialect.select(items, "1", "item IS NULL", limit=1)):
            raise InputError("A rule has NULL as an item. Remove it from the rules.")
    except InputError as error:
        if not by_value or not error.statement:
            raise
        raise InputError(
            f"The rules' items are not of the baskets' type, {column.type}. {SAME_OPTIONS}\n{error}"
        ) from None
    if saved.names:
        naming = with_saved_names(engine, naming, converted(saved.names, "name"))
    codes = dialect.select(items, f"{dialect.exact(naming.spelled(dialect, 'item'))} AS item")
    return sides, items, replace(naming, codes=codes)


def with_saved_names(engine: Engine, naming: Naming, names: Relation) -> Naming:
    """The names that came with the rules stand in where --labels has none."""
    dialect = engine.dialect
    code = dialect.exact(naming.spelled(dialect, "item"))
    names = dialect.select(names, [f"{code} AS item", f"{dialect.exact_text('name')} AS name"])
    if naming.labels:
        unlabelled = f"item NOT IN ({dialect.select(naming.labels, 'item').sql})"
        names = union([naming.labels, dialect.select(names, where=unlabelled)])
    return replace(naming, labels=engine.store("labels", dialect.select(names)))


def _coded(
    engine: Engine, saved: Saved, sides: Relation, naming: Naming, counts: Table
) -> Select | None:
    """The sides in codes, if they hold labels: a typed rule, or one saved without its codes."""
    dialect = engine.dialect
    sides = dialect.select(sides, f"id, rule, segment, {dialect.exact_text('item')} AS item")
    names = dialect.select(sides, "item").sql
    meanings = engine.store("meanings", naming.meanings(dialect, names))
    if not engine.fetch(dialect.step("apply/named", meanings=meanings)):
        return None
    if not saved.typed:
        meanings = engine.store("meanings", naming.meanings(dialect, names, codes_first=False))
    for name, *codes in engine.fetch(dialect.step("apply/ambiguous", meanings=meanings)):
        shared = f"Several items have the label {name}, as {' and '.join(codes)} do."
        if saved.typed:
            raise InputError(f"{shared} Give the code.")
        engine.journal.notice(
            f"{shared} The rules have no codes, so such a label is taken for the item on most "
            "lines. Mine them again to save their codes."
        )
        code = dialect.exact(naming.spelled(dialect, "counts.item"))
        likeliest = dialect.step("apply/likeliest", meanings=meanings, counts=counts, code=code)
        meanings = engine.store("meanings", likeliest)
    return in_codes(engine, sides, "id, rule, segment", meanings)


def in_codes(engine: Engine, rows: Relation, others: str, meanings: Relation) -> Select:
    code = engine.dialect.exact("coalesce(meanings.item, given.item)")
    return engine.dialect.step(
        "apply/coded", rows=rows, columns=others, code=code, meanings=meanings
    )


def notice_absent(census: Census, items: Table) -> None:
    engine = census.engine
    if absent := engine.fetch(engine.dialect.step("apply/absent", items=items)):
        count = absent[0][1]
        engine.journal.notice(
            f"{count:,} of the rules' items {'is' if count == 1 else 'are'} in no basket: "
            f"{listing(item for item, _ in absent)}{', …' if count > len(absent) else '.'} "
            + SAME_OPTIONS
        )


def is_respelled(column: Column) -> bool:
    """Whether a file may spell such values differently, or give them back as text.

    The rules' values then take the baskets' type. All others are compared as text, so that
    007 is never 7.
    """
    typed = r"(date|time\w*|interval|uuid|inet|blob|bytea|bpchar|character(?! varying))\b"
    return column.kind in ("number", "boolean") or bool(re.match(typed, column.type, re.IGNORECASE))


def as_typed(dialect: Dialect, value: str, given: Column, wanted: Column) -> str:
    """SQL for a value of the rules in the type of the baskets' column."""
    if given.kind == "text" and wanted.type.lower() in ("blob", "bytea"):
        return dialect.step("apply/bytes", text=value).sql
    # With its length, char(n) would cut a longer value to fit.
    return f"CAST({value} AS {'bpchar' if wanted.type.startswith('character') else wanted.type})"
