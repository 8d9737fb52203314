"""Orange's tables, which declare each column's type and role, and its baskets."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice, zip_longest

from ..engines.duckdb import DuckDB
from .raw import Hints, RawTable, distinct_names
from .sniffing import sniff
from .text import Text

_TYPE = r"[dcst]|discrete|continuous|string|text|time|\S+( \S+)+|"
_ROLE = r"(([cmiw]|class|meta|ignore|weight|\S+=\S*)( |$))*"


def read_table(engine: DuckDB, text: Text, hints: Hints, is_tab: bool) -> RawTable | None:
    """None if the text has no header of Orange's."""
    lines = ([cell.strip() for cell in line.split("\t")] for line in islice(text.lines(), 12))
    rows = {number: cells for number, cells in enumerate(lines, 1) if any(cells)}
    if not rows:
        return None
    top, *below = rows
    titles, taken = rows[top], [top]

    def take(pattern: str) -> list[str]:
        """The next line, if it declares. Either of the two that do may be blank."""
        if not (below and all(re.fullmatch(pattern, cell) for cell in rows[below[0]])):
            return []
        taken.append(below.pop(0))
        return rows[taken[-1]]

    # A header of one line has the role and type before each name, as in cD#left.
    marks = [re.match(r"([cmiw]?)([CDST]?)#", title) for title in titles]
    if is_tab and any(marks):
        titles = [title[m.end() :] if m else title for title, m in zip(titles, marks, strict=True)]
        types, roles = ([m[part].lower() if m else "" for m in marks] for part in (2, 1))
    else:
        types, roles = take(_TYPE), take(_ROLE)
        has_three_lines = below and below[0] >= top + 3
        if not (has_three_lines and (is_tab or (titles[1:] and {"class", "meta"} & {*roles}))):
            return None
    declared = list(zip_longest(distinct_names(titles), types, roles, fillvalue=""))
    body = sniff(text, replace(hints, delimiter="\t", header=False, skip=taken[-1]))
    skipped = Counter({"line(s) of types and roles": len(taken) - 1})
    return replace(body, titles=titles, header=True, header_line=top, skipped=skipped).table(
        engine,
        format="Orange",
        layout="categorical",
        nominal=frozenset(n for n, type, _ in declared if type not in ("c", "continuous", "")),
        unused=frozenset(n for n, _, role in declared if re.match(r"[miw]\w*( |$)", role)),
    )


def read_baskets(engine: DuckDB, text: Text, hints: Hints) -> RawTable:
    file = sniff(text, replace(hints, delimiter=hints.delimiter or ",", header=False))
    return _without_quantities(engine, file.table(engine, format="Orange", layout="basket"))


def _without_quantities(engine: DuckDB, raw: RawTable) -> RawTable:
    """Orange writes two of an item as `tea=2`."""
    again = raw.rewritten
    assert raw.lines and again
    lines = engine.dialect.step("layouts/orange_baskets", lines=raw.lines)
    return replace(raw, lines=lines, rewritten=lambda r: _without_quantities(engine, again(r)))
