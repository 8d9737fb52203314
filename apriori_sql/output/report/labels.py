"""Names as Plotly draws them. It reads a little HTML in any text, so all of it is escaped."""

import html
import textwrap

from rich.cells import cell_len

from ..markup import shortened
from ..text import readable
from .digest import Entry


def escaped(text: str) -> str:
    # A notebook would read text between dollar signs as mathematics.
    return html.escape(text, quote=False).replace("$", "&#36;")


def wrapped(text: str, width: int) -> list[str]:
    """Lines of about `width` narrow characters."""
    if cell_len(text) <= width:
        return [text]
    # textwrap breaks at hyphens but not at slashes, unless they are followed by a space.
    lines = textwrap.wrap(text.replace("/", "/ "), max(width * len(text) // cell_len(text), 1))
    return [line.replace("/ ", "/") for line in lines] or [text]


def fitted(text: str, width: int, lines: int) -> list[str]:
    """The text in at most so many lines."""
    room = width * lines
    while len(parts := wrapped(shortened(text, room), width)) > lines:
        room -= max(width // 8, 1)
    return parts


def label(items: list[str], width: int, segment: str | None = None, lines: int = 1) -> str:
    """Items for an axis."""
    if "".join(items).isupper():
        # Capitals are wider.
        width = width * 5 // 6
    suffix = "" if segment is None else f" · {shortened(segment, 14)}"
    share = max((width * lines - len(suffix)) // len(items) - 3, 12)
    text = " + ".join(items)
    if cell_len(text + suffix) > width * lines:
        text = " + ".join(shortened(item, share) for item in items)
    return "<br>".join(map(escaped, fitted(text + suffix, width, lines)))


def paragraph(text: str) -> str:
    """A name for a tooltip."""
    return "<br>".join(map(escaped, wrapped(shortened(text, 240), 44)))


def tooltip(entry: Entry) -> str:
    sides = (paragraph(" + ".join(shortened(item, 80) for item in side)) for side in entry.sides)
    lines = ["<b>" + "<br>→ ".join(sides) + "</b>"]
    if entry.segment is not None:
        lines.append(paragraph(entry.segment))
    row = entry.row
    lines.append(f"baskets {row['count']:,} ({readable('support', row['support'])})")
    shown = ("confidence", "lift", "value") if len(entry.sides) == 2 else ("value",)
    lines += (f"{name} {readable(name, row[name])}" for name in shown if name in row)
    return "<br>".join(lines)
