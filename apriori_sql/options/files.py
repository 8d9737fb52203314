"""The options that say how rows hold baskets, and how a file is read."""

from . import values
from .group import Group, Option, Text, Texts, Whole, choice, option, several, switch


def _lines(value: object) -> int:
    return 0 if str(value) == "0" else values.whole(value)


class FileOptions(Group):
    title = "Layouts and files"
    layout: Text = choice(
        "long|basket|onehot|categorical", "How rows hold baskets. Inferred when plain."
    )
    delimiter: Text = option("TEXT", values.delimiter, "What separates cells or items.")
    encoding: Text = option("NAME", str, "The file's encoding, such as cp1252.")
    sheet: Text = option("NAME", str, "The sheet of a workbook.")
    header: Option[bool, bool | None] = switch(
        "Whether the first row names the columns.", None, flags="--header/--no-header"
    )
    skip: Whole = option("N", _lines, "Lines above the header or the data.")
    fill_down: Option[bool, bool | None] = switch(
        "Whether a row with no tid belongs to the basket above.",
        None,
        flags="--fill-down/--no-fill-down",
    )
    missing: Texts = several("TEXT", "A cell that stands for nothing, such as NA.")
    keep: Texts = several("TEXT", "A real item or tid, though it looks like NA or a total.")
    bins: Option[int, int] = option(
        "N", values.whole, "Ranges for each numeric categorical column.", 4
    )
