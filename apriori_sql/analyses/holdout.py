"""Splits the baskets into those to learn from and those to be tested on."""

from dataclasses import dataclass, replace

from ..errors import InputError, blamed
from ..sources.transactions import Transactions
from ..statements import Relation

# A fifth of all MD5 hashes come before this.
FIFTH = "33333333"


@dataclass(frozen=True)
class Holdout:
    training: Transactions
    # The held-out baskets, with `hidden` set on one item of each.
    trial: Transactions
    # The time that divides them, if any does.
    split: str | None


def hold_out(lines: Transactions, split: str | None) -> Holdout:
    engine, dialect = lines.engine, lines.engine.dialect
    basket, columns = [*lines.by, *lines.tid], [*lines.others, "item"]
    tid = " || '/' || ".join(dialect.cast(column, "TEXT") for column in lines.tid)
    engine.journal.begin("Hold out the later baskets")
    rows = lines.rows
    if lines.time_kind:
        dated = dialect.step("analyses/dated", columns=columns, basket=basket, lines=rows)
        rows = engine.store("dated", dated)
        split = split or _last_fifth(lines, rows)
        later = _ended_since(lines, rows, split)
    else:
        later = f"{dialect.exact(f'md5({tid})')} < '{FIFTH}'"
        engine.journal.notice("With no --time, a fifth of the baskets is held out, by their tids.")
    training = engine.store("training", dialect.select(rows, columns, f"NOT ({later})"))
    picked = dialect.step(
        "analyses/trial",
        basket=basket,
        line=f"{tid} || '/' || {lines.naming.spelled(dialect, 'item')}",
        lines=dialect.select(rows, where=later),
        is_excluded=lines.is_excluded,
    )
    trial = engine.store("trial", picked)
    for table, lacking in ((training, "to learn from"), (trial, "of two items or more to test on")):
        if not engine.size(table):
            raise InputError(f"There is no basket {lacking}. {_way_out(lines, split)}")
    return Holdout(
        replace(lines, rows=training, window=None),
        replace(lines, rows=trial, window=None, time_kind=None, customer_name=None),
        split,
    )


def _last_fifth(lines: Transactions, dated: Relation) -> str:
    engine = lines.engine
    basket = [*lines.by, *lines.tid]
    ((split,),) = engine.fetch(
        engine.dialect.step("analyses/last_fifth", basket=basket, lines=dated)
    )
    if split is None:
        raise InputError("No basket has a --time, so there is nothing to split. Check --where.")
    engine.journal.notice(f"No --split was given. Chose {split}, before the last fifth of baskets.")
    return str(split)


def _ended_since(lines: Transactions, dated: Relation, split: str) -> str:
    engine, dialect = lines.engine, lines.engine.dialect
    (ended,) = engine.columns(dialect.select(dated, "ended"))
    later = f"ended >= CAST({dialect.literal(split)} AS {ended.type})"
    untimed = dialect.select(dated, f"DISTINCT {', '.join(lines.by + lines.tid)}", "ended IS NULL")
    with blamed("--split"):
        engine.fetch(dialect.select(dated, later, limit=1))
    if count := engine.size(untimed):
        engine.journal.notice(f"Baskets with no --time are on neither side: left out {count:,}.")
    return later


def _way_out(lines: Transactions, split: str | None) -> str:
    if split is None:
        return "A backtest needs more baskets."
    dialect = lines.engine.dialect
    ends = [dialect.cast(f"{end}(time)", "TEXT") for end in ("min", "max")]
    ((first, last),) = lines.engine.fetch(dialect.select(lines.rows, ends))
    if first is None:
        return "No basket has a --time. Check --where."
    return f"The split is {split}, and --time runs from {first} to {last}. Give another --split."
