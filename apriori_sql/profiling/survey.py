"""Asks the database what the baskets are like."""

from dataclasses import dataclass, replace
from typing import Any

from ..engines.base import Engine
from ..errors import BudgetError, listing
from ..mining.encoding import segment_name
from ..run import Run
from ..sources.hierarchy import apply_taxonomy
from ..sources.naming import Naming
from ..sources.source import Source
from ..sources.transactions import Transactions
from ..statements import Relation, Table
from .display import Profile
from .findings import Sizes
from .ladder import advice, climb, suggested
from .segments import with_segments

# Above this many lines, a sample of about two thirds as many is studied closely.
EXACT_LINES = 1_500_000
# However long the baskets are, a sample has about this many.
FEWEST_SAMPLED = 1_000
HASH_SLOTS = 2**20  # as in sql/profile/sample.sql
TOP_ITEMS = 10
# A giant basket has more items than this, and than this many median baskets.
GIANT_ITEMS, GIANT_MEDIANS = 100, 20
ESTIMATED = ["repeats", "sizes", "top_items", "suspicious_items", "ladder"]

_DOUBTS = {
    "placeholder": "Items that look like missing values: {}. Leave them out with --exclude.",
    "variant": "Items that differ only in letter case or padding: {}. They count separately.",
    "ubiquitous": "Items in 90% of the baskets or more: {}. Each nearly doubles the itemsets; "
    "leave them out with --exclude.",
}


@dataclass(frozen=True)
class _Tables:
    engine: Engine
    lines: Transactions
    items: Table  # (item, lines)
    baskets: Table  # (tid_1.., lines)


def survey(run: Run) -> Profile:
    source, engine, step, lines = run.source, run.engine, run.engine.dialect.step, run.lines
    engine.journal.begin("Count the baskets and items")
    items = engine.store("item_lines", step("profile/items", lines=lines.rows))
    per_basket = step("profile/baskets", tid=lines.tid, lines=lines.rows)
    baskets = engine.store("basket_lines", per_basket)
    total, distinct, null_items = map(int, engine.fetch(step("profile/totals", items=items))[0])
    null_tids = _null_tids(source, lines)
    found = Profile(source.title, engine.size(baskets), distinct, total, null_items, null_tids)
    if found.items:
        found = _studied(found, _Tables(engine, lines, items, baskets), run)
    else:
        found = replace(found, advice="There are no items to mine. Check --item and --where.")
    if lines.by:
        found = with_segments(found, lines)
    return replace(
        found, sql=run.script(engine.journal.statements, "profile", run.settings(found.baskets, {}))
    )


def _null_tids(source: Source, lines: Transactions) -> int:
    # --pull leaves these rows in the server.
    engine = (source.database or source).engine
    with engine.working():
        return engine.size(lines.without_tid) if lines.without_tid else 0


def _studied(found: Profile, tables: _Tables, run: Run) -> Profile:
    engine, lines = tables.engine, tables.lines
    dialect, step = engine.dialect, engine.dialect.step
    share = max(EXACT_LINES * 2 / 3 / found.lines, FEWEST_SAMPLED / found.baskets)
    sampled = found.lines > EXACT_LINES and share < 1
    engine.journal.begin("Study a sample" if sampled else "Study the baskets")
    slots = round(share * HASH_SLOTS) if sampled else None
    sample = engine.store(
        "sample", step("profile/sample", tid=lines.tid, lines=lines.rows, slots=slots)
    )
    by_size = engine.store("sizes", step("profile/sizes", tid=lines.tid, sample=sample))
    studied, repeats, mean, *spread = engine.fetch(step("profile/spread", sizes=by_size))[0]
    scale = found.baskets / int(studied)
    histogram = [
        {"smallest": smallest, "largest": largest, "baskets": round(int(count) * scale)}
        for smallest, largest, count in engine.fetch(step("profile/histogram", sizes=by_size))
    ]
    sizes = replace(Sizes(mean, *spread), histogram=histogram)
    giant = max(GIANT_ITEMS, GIANT_MEDIANS * sizes.median)
    giants, giant_count = _largest(tables, giant)
    largest = giants or (_largest(tables, sizes.largest)[0] if sampled else [])
    counts = engine.store(
        "counts", step("profile/counts", items=tables.items, sample=sample, baskets=found.baskets)
    )
    naming = Naming(lines.item_kind == "number", run.labels)
    named = step("profile/named", counts=counts, **naming.shown(dialect, counts))
    commonest = dialect.select(named, order=["count DESC", "item"], limit=TOP_ITEMS)
    suspicious, warnings = _suspicious(engine, counts, found.baskets)
    if giants:
        names = [f"{segment_name(tuple(g['tid']))} ({g['size']:,})" for g in giants]
        warnings.append(
            f"Baskets of over {giant:,} items: {_some(names, giant_count)}. "
            f"If they are no real baskets, leave them out with --max-basket-size {giant}."
        )
    bare = Transactions(
        engine,
        step("profile/parents", sample=sample, lines=lines.rows) if lines.has_parent else sample,
        lines.tid_names,
        lines.item_kind,
        has_parent=lines.has_parent,
        item_name=lines.item_name,
        naming=naming,
    )
    miner = run.miner(apply_taxonomy(run.source, bare, run.reading))
    try:
        ladder = climb(miner, found.baskets, int(studied))
    except BudgetError as refusal:
        ladder = []
        warnings.append(f"Supports could not be tried. {refusal}")
    choice = suggested(ladder, found.baskets)
    return replace(
        found,
        repeats=round(int(repeats) * scale),
        sampled_baskets=int(studied) if sampled else None,
        estimated=ESTIMATED * sampled,
        sizes=replace(sizes, largest=largest[0]["size"]) if largest else sizes,
        top_items=[
            {"item": item, "count": count, "support": count / found.baskets}
            | ({"name": name} if naming.labels else {})
            for item, count, name in engine.fetch(commonest)
        ],
        suspicious_items=suspicious,
        giant_baskets=giants,
        ladder=ladder,
        suggested_support=choice.support if choice else None,
        warnings=warnings,
        advice=advice(ladder, choice, sizes),
    )


def _largest(tables: _Tables, size: int) -> tuple[list[dict[str, Any]], int]:
    """The largest few of all the baskets above a size, and how many are above it."""
    engine, tid = tables.engine, tables.lines.tid
    if not engine.fetch(engine.dialect.select(tables.baskets, "1", f"lines > {size}", limit=1)):
        return [], 0
    largest = engine.dialect.step(
        "profile/largest",
        named=[f"lines.{column}" for column in tid],
        lines=tables.lines.rows,
        baskets=tables.baskets,
        same_basket=" AND ".join(f"baskets.{column} = lines.{column}" for column in tid),
        size=size,
    )
    rows = engine.fetch(largest)
    return [{"tid": key, "size": size} for *key, size, _ in rows], rows[0][-1] if rows else 0


def _suspicious(
    engine: Engine, counts: Relation, baskets: int
) -> tuple[list[dict[str, Any]], list[str]]:
    """The doubtful items, and a warning for each sort of them."""
    rows = engine.fetch(engine.dialect.step("profile/suspicious", counts=counts, baskets=baskets))
    warnings = []
    for reason, text in _DOUBTS.items():
        if alike := [row for row in rows if row[0] == reason]:
            warnings.append(text.format(_some([f'"{row[1]}"' for row in alike], alike[0][3])))
    return [{"item": item, "count": n, "reason": reason} for reason, item, n, _ in rows], warnings


def _some(names: list[str], total: int) -> str:
    return listing(names) + (f" and {total - len(names):,} more" if total > len(names) else "")
