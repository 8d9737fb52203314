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
        fates = {
            "joined": level.names,
            "pruned": [each for each in level.names if each.infrequent_without],
            # With nothing pruned, the counted sets are the joined ones.
            "counted": [
                each for each in level.names if level.pruned and not each.infrequent_without
            ],
            "frequent": [each for each in level.names if each.frequent],
        }
        for fate, sets in fates.items():
            named = (
                f"{{{item_list(each.items)}}}"
                + (f" {each.baskets:,}" if fate == "frequent" else "")
                for each in sets
            )
            lines += [f"  {fate:<9}{'  '.join(named)}"] * bool(sets)
    return lines
