"""The long layout: one (tid, item) a row."""

import shlex
from collections.abc import Sequence
from functools import partial

from ..engines.base import Engine
from ..errors import InputError, blamed, listing
from ..ingest.clues import names_basket, names_id, names_item
from ..options import Reading
from ..statements import Column, Relation
from .names import find_column, resolve_column
from .shape import Layout
from .times import kind_of_time, windowed
from .transactions import Transactions, numbered_names


def long_lines(
    engine: Engine,
    rows: Relation,
    columns: Sequence[Column],
    shape: Layout,
    options: Reading,
    stable: bool,
) -> Transactions:
    """`stable` says that `rows` is stored, so that reading it again is cheap and gives the same."""
    dialect = engine.dialect
    *tid, item = (resolve_column(name, columns) for name in (*shape.tid, *shape.items))
    by = _segments(engine, rows, columns, options)
    check_expressions(engine, rows, options)
    names = [*numbered_names("tid", len(tid)), "item", *numbered_names("by", len(by))]
    sources = [*(engine.dialect.exact_column(column) for column in (*tid, item)), *by.values()]
    selected = [f"{sql} AS {name}" for sql, name in zip(sources, names, strict=True)]
    if label := label_column(columns, options):
        selected.append(f"{dialect.quote(label.name)} AS label")
    if options.value:
        selected.append(f"({dialect.fragment(options.value, '--value')}) AS value")
    time_kind = None
    if options.time:
        time = resolve_column(options.time, columns)
        time_kind = kind_of_time(time, options)
        selected.append(f"{dialect.quote(time.name)} AS time")
    has_tid = " AND ".join(f"{dialect.quote(column.name)} IS NOT NULL" for column in tid)
    kept = partial(
        dialect.step,
        "source/lines",
        source=rows,
        where=engine.dialect.condition(options.where, "--where"),
    )
    lines = kept(columns=selected, has_tid=has_tid)
    read_once = not stable or options.where or options.value or any(options.segments.values())
    found = Transactions(
        engine,
        engine.store("lines", lines) if read_once else lines,
        tuple(column.name for column in tid),
        item.kind,
        tuple(by),
        bool(options.value),
        kept(columns="1 AS one", has_tid=f"NOT ({has_tid})"),
        has_label=label is not None,
        time_kind=time_kind,
    )
    return windowed(found, options.window) if options.window else found


def label_column(columns: Sequence[Column], options: Reading) -> Column | None:
    return find_column(options.labels, columns) if isinstance(options.labels, str) else None


def _segments(
    engine: Engine, rows: Relation, columns: Sequence[Column], options: Reading
) -> dict[str, str]:
    """The SQL of each segment column, by its name."""
    found = {}
    for name, sql in options.segments.items():
        if sql is None:
            column = resolve_column(name, columns)
            found[column.name] = engine.dialect.exact_column(column)
            continue
        found[name] = f"({engine.dialect.fragment(sql, '--by')})"
        if any(column.kind == "text" for column in _planned(engine, rows, found[name], "--by")):
            found[name] = engine.dialect.exact(found[name])
    return found


def _planned(engine: Engine, rows: Relation, sql: str, option: str) -> list[Column]:
    """The type of an expression over one row, if known. Beside `*`, an aggregate is refused."""
    select = engine.dialect.step(
        "source/lines",
        columns=[f"{sql} AS planned", "source.*"],
        source=rows,
        has_tid="TRUE",
        where=None,
    )
    with blamed(option):
        return engine.columns(select)[:1]


def check_expressions(engine: Engine, rows: Relation, options: Reading) -> None:
    """Have the engine plan --where and --value alone, so that a complaint names its option."""
    kept = partial(engine.dialect.step, "source/lines", source=rows, has_tid="TRUE")
    if where := engine.dialect.condition(options.where, "--where"):
        with blamed("--where"):
            engine.columns(kept(columns="1 AS one", where=where))
    if options.value:
        value = f"({engine.dialect.fragment(options.value, '--value')})"
        for amount in _planned(engine, rows, value, "--value"):
            if amount.kind not in ("integer", "number") or amount.type == "money":
                raise InputError(
                    f"--value must be a number, and {options.value} is {amount.type}. "
                    "Name a numeric column, or CAST it."
                )


def tid_and_item(columns: Sequence[Column], options: Reading) -> tuple[list[Column], Column]:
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
