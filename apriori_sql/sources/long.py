"""The long layout: one (tid, item) a row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from ..engines.base import Engine
from ..errors import InputError, blamed
from ..options import Reading
from ..statements import Column, Dialect, Relation
from .layout import Layout
from .names import find_column, resolve_column
from .operands import Operands, is_sql
from .times import kind_of_time
from .transactions import TimeKind, Transactions, numbered_names

_UNSEEN = "What wraps a column makes text compare by its bytes, and leaves other types alone."


def long_lines(
    engine: Engine,
    rows: Relation,
    columns: Sequence[Column],
    layout: Layout,
    options: Reading,
    stable: bool,
) -> Transactions:
    """`stable` says that `rows` is stored, so that reading it again is cheap and gives the same."""
    dialect, operands = engine.dialect, Operands(engine, rows, columns)
    tid = [operands.given(text, "--tid") for text in layout.tid]
    item = operands.given(layout.items[0], "--item")
    _check_single(item.column)
    by = [
        operands.named(name) if sql is None else operands.computed(sql, name, "--by")
        for name, sql in options.segments.items()
    ]
    check_expressions(engine, rows, options)
    names = [*numbered_names("tid", len(tid)), "item", *numbered_names("by", len(by))]
    keys = [*tid, item, *by]
    selected = [f"{key.sql} AS {name}" for key, name in zip(keys, names, strict=True)]
    if label := label_column(columns, options):
        selected.append(f"{dialect.quote(label.name)} AS label")
    if parent := isinstance(options.taxonomy, str) and find_column(options.taxonomy, columns):
        selected.append(f"{dialect.quote(parent.name)} AS parent")
    if options.value:
        selected.append(f"({dialect.fragment(options.value, '--value')}) AS value")
    circumstances = Circumstances.of(operands, options)
    selected += [f"{sql} AS {name}" for name, sql in circumstances.columns.items()]
    where = dialect.condition(options.where, "--where")
    present = [dialect.quote(key.column.name) for key in tid]
    if any(key.computed for key in tid):
        # It may be a window function, which cannot stand in WHERE.
        rows = dialect.step(
            "source/lines", columns=selected, source=rows, has_tid="TRUE", where=where
        )
        selected, present, where = ["*"], names[: len(tid)], None
    has_tid = " AND ".join(f"{name} IS NOT NULL" for name in present) or "TRUE"
    kept = partial(dialect.step, "source/lines", source=rows, where=where)
    lines = kept(columns=selected, has_tid=has_tid)
    if not columns:
        lines = replace(lines, purpose=f"{lines.purpose}\n{_UNSEEN}")
    computed = any(key.computed for key in keys)
    read_once = not stable or options.where or options.value or computed
    return Transactions(
        engine,
        engine.store("lines", lines) if read_once else lines,
        tuple(key.column.name for key in tid),
        item.column.kind,
        tuple(key.column.name for key in by),
        bool(options.value),
        kept(columns="1 AS one", has_tid=f"NOT ({has_tid})"),
        has_label=label is not None,
        has_parent=bool(parent),
        item_name=item.column.name,
        time_kind=circumstances.time_kind,
        customer_name=circumstances.customer_name,
    )


@dataclass(frozen=True)
class Circumstances:
    """When a row happened and who bought, in any layout."""

    # The SQL of `time` and `customer`, for those that are given.
    columns: dict[str, str]
    time_kind: TimeKind | None
    customer_name: str | None

    @classmethod
    def of(cls, operands: Operands, options: Reading) -> Circumstances:
        time = operands.given(options.time, "--time") if options.time else None
        who = operands.given(options.customer, "--customer") if options.customer else None
        return cls(
            {name: each.sql for name, each in (("time", time), ("customer", who)) if each},
            kind_of_time(time.column, options) if time else None,
            who.column.name if who else None,
        )


def mentioned(dialect: Dialect, columns: Sequence[Column], options: Reading) -> set[str]:
    """The words, in lower case, of all that computes with a file's cells, which need types."""
    words = dialect.words(options.where, "--where") | dialect.words([options.value], "--value")
    words |= dialect.words(options.segments.values(), "--by")
    words |= dialect.words([options.query], "--query")
    operands = [("--item", options.item), ("--time", options.time)]
    operands += [("--customer", options.customer), *(("--tid", text) for text in options.tid)]
    for option, text in operands:
        if text and is_sql(text, columns):
            words |= dialect.words([text], option)
    if options.time and (time := find_column(options.time, columns)):
        words.add(time.name.lower())
    return words


def circumstance_columns(columns: Sequence[Column], options: Reading) -> list[str]:
    """The columns that --time and --customer name, which hold no items."""
    texts = (text for text in (options.time, options.customer) if text)
    return [resolve_column(text, columns).name for text in texts if not is_sql(text, columns)]


def label_column(columns: Sequence[Column], options: Reading) -> Column | None:
    return find_column(options.labels, columns) if isinstance(options.labels, str) else None


def check_expressions(engine: Engine, rows: Relation, options: Reading) -> None:
    """Have the engine plan --where and --value alone, so that a complaint names its option."""
    kept = partial(engine.dialect.step, "source/lines", source=rows, has_tid="TRUE")
    if where := engine.dialect.condition(options.where, "--where"):
        with blamed("--where"):
            engine.columns(kept(columns="1 AS one", where=where))
    if options.value:
        value = f"({engine.dialect.fragment(options.value, '--value')})"
        amount = Operands(engine, rows, ()).planned(value, "--value")
        if amount and (amount.kind not in ("integer", "number") or amount.type == "money"):
            raise InputError(
                f"--value must be a number, and {options.value} is {amount.type}. "
                "Name a numeric column, or CAST it."
            )


def _check_single(item: Column) -> None:
    if item.kind == "array" or item.type.startswith(("STRUCT", "MAP")):
        raise InputError(
            f"The column {item.name} holds lists or records, and an item must be a single value. "
            "For lists, give --layout basket."
        )
