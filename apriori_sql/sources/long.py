"""The long layout: one (tid, item) a row."""

import shlex
from collections.abc import Sequence
from functools import partial

from ..engines.base import Engine
from ..errors import InputError, blamed, listing
from ..options import Options
from ..statements.relations import Column, Relation
from .clues import names_basket, names_id, names_item
from .lines import Lines, numbered
from .names import find_column, resolve_column


def long_lines(
    engine: Engine, rows: Relation, columns: Sequence[Column], options: Options, stable: bool
) -> Lines:
    """`stable` says that `rows` is stored, so that reading it again is cheap and gives the same."""
    dialect = engine.dialect
    tid, item = tid_and_item(columns, options)
    by = _segments(engine, rows, columns, options)
    check_expressions(engine, rows, options)
    names = [*numbered("tid", len(tid)), "item", *numbered("by", len(by))]
    sources = [*(compared_exactly(engine, column) for column in (*tid, item)), *by.values()]
    selected = [f"{sql} AS {name}" for sql, name in zip(sources, names, strict=True)]
    if label := label_column(columns, options):
        selected.append(f"{dialect.quote(label.name)} AS label")
    if options.value:
        selected.append(f"({dialect.fragment(options.value, '--value')}) AS value")
    has_tid = " AND ".join(f"{dialect.quote(column.name)} IS NOT NULL" for column in tid)
    kept = partial(dialect.step, "source/lines", source=rows, where=condition(engine, options))
    lines = kept(columns=selected, has_tid=has_tid)
    read_once = not stable or options.where or options.value or any(options.segments.values())
    return Lines(
        engine.store("lines", lines) if read_once else lines,
        tuple(column.name for column in tid),
        item.kind,
        tuple(by),
        bool(options.value),
        kept(columns="1 AS one", has_tid=f"NOT ({has_tid})"),
        has_label=label is not None,
    )


def label_column(columns: Sequence[Column], options: Options) -> Column | None:
    return find_column(options.labels, columns) if isinstance(options.labels, str) else None


def _segments(
    engine: Engine, rows: Relation, columns: Sequence[Column], options: Options
) -> dict[str, str]:
    """The SQL of each segment column, by its name."""
    found = {}
    for name, sql in options.segments.items():
        if sql is None:
            column = resolve_column(name, columns)
            found[column.name] = compared_exactly(engine, column)
            continue
        found[name] = f"({engine.dialect.fragment(sql, '--by')})"
        if engine.connected and _planned(engine, rows, found[name], "--by").kind == "text":
            found[name] = engine.dialect.exact(found[name])
    return found


def _planned(engine: Engine, rows: Relation, sql: str, option: str) -> Column:
    """The type of an expression over one row. Beside `*`, an aggregate is refused."""
    select = engine.dialect.step(
        "source/lines",
        columns=[f"{sql} AS planned", "source.*"],
        source=rows,
        has_tid="TRUE",
        where=None,
    )
    with blamed(option):
        return engine.columns(select)[0]


def compared_exactly(engine: Engine, column: Column) -> str:
    name = engine.dialect.quote(column.name)
    if column.type == "citext":
        name = f"CAST({name} AS TEXT)"
    return engine.dialect.exact(name) if column.kind == "text" else name


def check_expressions(engine: Engine, rows: Relation, options: Options) -> None:
    """Have the engine plan --where and --value alone, so that a complaint names its option."""
    if not engine.connected:
        return
    kept = partial(engine.dialect.step, "source/lines", source=rows, has_tid="TRUE")
    if where := condition(engine, options):
        with blamed("--where"):
            engine.columns(kept(columns="1 AS one", where=where))
    if options.value:
        value = f"({engine.dialect.fragment(options.value, '--value')})"
        amount = _planned(engine, rows, value, "--value")
        if amount.kind not in ("integer", "number") or amount.type == "money":
            raise InputError(
                f"--value must be a number, and {options.value} is {amount.type}. "
                "Name a numeric column, or CAST it."
            )


def condition(engine: Engine, options: Options) -> str | None:
    if options.where is None:
        return None
    return f"({engine.dialect.fragment(options.where, '--where')})"


def tid_and_item(columns: Sequence[Column], options: Options) -> tuple[list[Column], Column]:
    tid = [resolve_column(name, columns) for name in options.tid]
    item = resolve_column(options.item, columns) if options.item else find_column("item", columns)
    if not tid and (named := find_column("tid", columns)):
        tid = [named]
    rest = [column for column in columns if column not in (*tid, item)]
    if len(columns) == len(rest) == 2 and names_item(rest[0].name) and names_id(rest[1].name):
        rest.reverse()
    if len(columns) == 2 and not tid:
        tid = [rest.pop(0)]
    if len(columns) == 2 and not item and rest:
        item = rest[0]
    if not tid or not item:
        needed = [("--tid", names_basket)] * (not tid) + [("--item", names_item)] * (not item)
        likely = [
            f"{option} {shlex.quote(names[0])}"
            for option, fits in needed
            if (names := [column.name for column in rest if fits(column.name)])
        ]
        hint = f", such as {' '.join(likely)}" if len(likely) == len(needed) else ""
        raise InputError(
            f"Give {' and '.join(option for option, _ in needed)}{hint}. "
            f"The columns are: {listing(column.name for column in columns)}."
        )
    if item.kind == "array" or item.type.startswith(("STRUCT", "MAP")):
        raise InputError(
            f"The column {item.name} holds lists or records, and an item must be a single value. "
            "For lists, give --layout basket."
        )
    if item in tid:
        raise InputError(f"--tid and --item both name {item.name}. They must differ.")
    return tid, item
