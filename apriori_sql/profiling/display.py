"""A profile as people read it."""

from io import StringIO

lazy from rich.console import Console
lazy from rich.padding import Padding
lazy from rich.table import Table
lazy from rich.text import Text

from ..mining.encoding import segment_name
from ..options import percent
from ..output.text import harmless, readable
from .findings import Findings

BAR_WIDTH = 28
_EIGHTHS = " ▏▎▍▌▋▊▉"


class Profile(Findings):
    def __repr__(self) -> str:
        text = StringIO()
        show(Console(file=text, width=88, force_jupyter=False, color_system=None), self)
        return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def show(console: Console, profile: Profile) -> None:
    about = "~" if profile.sampled_baskets else ""
    console.print(Text(harmless(profile.source), "bold"))
    console.print(_indented(_totals(profile, about)))
    if profile.sampled_baskets:
        note = f"~ marks an estimate from a sample of {profile.sampled_baskets:,} baskets."
        console.print(_indented(Text(note, "dim")))
    sections: list[tuple[str, Table | Text]] = []
    if profile.items:
        sections.append(("Items in a basket", _sizes(profile, about)))
        sections.append(("Top items", _top_items(profile, about)))
    if profile.segments:
        sections.append(("Segments", _segments(profile)))
    if profile.warnings:
        sections.append(("Worth a look", _warnings(profile)))
    if profile.ladder:
        sections.append(("What each support gives", _ladder(profile, about)))
    sections.append(("Advice", Text(profile.advice)))
    for title, body in sections:
        console.print(Text(f"\n{title}", "bold"))
        console.print(_indented(body))


def _totals(profile: Profile, about: str) -> Table:
    table = _table(left=(1,))
    for count, name in (
        (f"{profile.baskets:,}", "baskets"),
        (f"{profile.items:,}", "items"),
        (f"{profile.lines:,}", "lines"),
        (f"{about}{profile.repeats:,}", "lines repeat an item in its basket, and count once"),
        (f"{profile.null_items:,}", "lines have no item; their baskets count"),
        (f"{profile.null_tids:,}", "rows have no tid, and are left out"),
    ):
        table.add_row(Text(count, "cyan"), name)
    return table


def _sizes(profile: Profile, about: str) -> Table:
    sizes, bars = profile.sizes, _table(left=(3,))
    most = max(row["baskets"] for row in sizes.histogram)
    for row in sizes.histogram:
        span = "–".join(f"{size:,}" for size in sorted({row["smallest"], row["largest"]}))
        bars.add_row(Text(span, "cyan"), *_counted(row["baskets"], most, profile, about))
    section = Table.grid()
    section.add_row(
        f"mean {about}{sizes.mean:.1f}, median {about}{sizes.median:,}, "
        f"99% have at most {about}{sizes.p99:,}, largest {sizes.largest:,}"
    )
    section.add_row(bars)
    return section


def _top_items(profile: Profile, about: str) -> Table:
    table, most = _table(left=(0, 3)), profile.top_items[0]["count"]
    for row in profile.top_items:
        name = Text(harmless(str(row.get("name", row["item"]))), "cyan")
        if name.plain != (code := harmless(str(row["item"]))) and f"({code})" not in name.plain:
            name.append(f" ({code})", "dim")
        table.add_row(name, *_counted(row["count"], most, profile, about))
    table.columns[0].no_wrap, table.columns[0].overflow = False, "fold"
    return table


def _segments(profile: Profile) -> Table:
    title = harmless(" / ".join(profile.segments[0]["segment"]))
    table = _table(left=(0,), header=(title, "baskets", "items", "lines"))
    table.columns[0].no_wrap, table.columns[0].overflow = False, "fold"
    for row in profile.segments:
        name = Text(harmless(segment_name(tuple(row["segment"].values()))), "cyan")
        table.add_row(name, *(f"{row[count]:,}" for count in ("baskets", "items", "lines")))
    if more := (profile.segment_count or 0) - len(profile.segments):
        table.add_row(f"and {more:,} more", style="dim")
    return table


def _warnings(profile: Profile) -> Table:
    table = Table.grid(padding=(0, 1))
    for warning in profile.warnings:
        table.add_row(Text("!", "yellow"), Text(harmless(warning), overflow="fold"))
    return table


def _ladder(profile: Profile, about: str) -> Table:
    table = _table(left=(5,), header=("support", "baskets", "items", "pairs", "itemsets", ""))
    for rung in profile.ladder:
        chosen = rung.support == profile.suggested_support
        table.add_row(
            percent(rung.support),
            f"{rung.min_count:,}",
            f"{about}{rung.items:,}",
            f"{about}{rung.pairs:,}",
            f"{'at least ' * rung.at_least}{about}{rung.itemsets:,}",
            "← suggested" * chosen,
            style="bold green" if chosen else "dim" if rung.at_least else "",
        )
    return table


def _counted(count: int, most: int, profile: Profile, about: str) -> tuple[str, str, Text]:
    """A number of baskets, its share of all, and a bar beside that of the `most`."""
    full, part = divmod(max(round(8 * BAR_WIDTH * count / most), 1), 8)
    bar = Text(("█" * full + _EIGHTHS[part]).rstrip(), "blue")
    return f"{about}{count:,}", about + readable("support", count / profile.baskets), bar


def _table(left: tuple[int, ...], header: tuple[str, ...] = ()) -> Table:
    """Columns of numbers, apart from those in `left`."""
    table = Table(box=None, show_header=bool(header), header_style="dim", pad_edge=False)
    for place in range(max(left) + 1):
        name = header[place] if header else ""
        table.add_column(Text(name), justify="left" if place in left else "right", no_wrap=True)
    return table


def _indented(body: Table | Text) -> Padding:
    return Padding(body, (0, 0, 0, 2), expand=False)
