"""The levels of a run, as the textbook lists them."""

from collections.abc import Sequence

from ..journal import Level
from .text import item_list


def trace_lines(counting: str, levels: Sequence[Level]) -> list[str]:
    lines = [f"Counting: {counting}"]
    for level in levels:
        sizes = ", ".join(
            f"{getattr(level, fate):,} {fate}"
            for fate in ("joined", "pruned", "counted", "frequent")
        )
        lines.append(f"{level.stage}: {sizes} ({level.seconds * 1000:,.0f} ms)")
        for fate, sets in level.names.items():
            # With nothing pruned, the counted sets are the joined ones.
            if sets and (fate != "counted" or level.pruned):
                named = (
                    f"{{{item_list(items)}}}" + (f" {count:,}" if fate == "frequent" else "")
                    for items, count in sets
                )
                lines.append(f"  {fate:<9}{'  '.join(named)}")
    return lines
