"""The options that say how rows hold baskets, and how a file is read."""

from . import values
from .group import Group, Option, Text, choice, option, switch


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
    bins: Option[int, int] = option(
        "N", values.whole, "Ranges for each numeric categorical column.", 4
    )
