"""`profile --by`: how large the segments are, and what the suggested support means for them."""

from dataclasses import replace

from ..mining.miner import SEGMENT_FLOOR
from ..options import percent
from ..sources.transactions import Transactions
from .display import Profile

LISTED_SEGMENTS = 20


def with_segments(found: Profile, lines: Transactions) -> Profile:
    engine, dialect = lines.engine, lines.engine.dialect
    engine.journal.begin("Count the segments")
    counting = dialect.step(
        "profile/segments",
        by=lines.by,
        named=[f"baskets.{name}" for name in lines.by],
        tid=lines.tid,
        lines=lines.rows,
        same_segment=" AND ".join(dialect.same(f"baskets.{c}", f"items.{c}") for c in lines.by),
    )
    segments = engine.store("segments", counting)
    order = ["baskets DESC", *(f"{name} NULLS LAST" for name in lines.by)]
    largest = engine.fetch(dialect.select(segments, order=order, limit=LISTED_SEGMENTS))
    found = replace(
        found,
        segment_count=engine.size(segments),
        segments=[
            {
                "segment": dict(zip(lines.by_names, key, strict=True)),
                "baskets": baskets,
                "items": items,
                "lines": int(size),
            }
            for *key, baskets, items, size in largest
        ],
    )
    if not (support := found.suggested_support):
        return found
    thin = dialect.select(segments, "1", f"baskets * {support} <= {SEGMENT_FLOOR - 1}")
    if small := engine.size(thin):
        more = (
            f" With --by, add --min-count {SEGMENT_FLOOR}: in {small:,} of the "
            f"{found.segment_count:,} segments, {percent(support)} is fewer baskets than that."
        )
        found = replace(found, advice=found.advice + more)
    return found
