"""Translates our SQL from DuckDB's dialect, and keeps its layout and comments."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher

import sqlglot
from sqlglot import exp

from .templates import PARAMETER

_TOKEN = re.compile(r"""--.*|\w?'(?:[^']|'')*'|[:.]*\w+|[-+*/<>=!|&~%]+|\S""")


def translate(sql: str, dialect: str, mend: Callable[[exp.Expr], exp.Expr], pretty: bool) -> str:
    """`mend` puts right what sqlglot would change in meaning."""
    # Parameters travel through sqlglot as plain names.
    tree = sqlglot.parse_one(PARAMETER.sub(r"p__\1__", sql), dialect="duckdb")
    for division in tree.find_all(exp.Div):
        # Its zero cases are spelled out.
        division.set("safe", False)
    written = mend(tree).sql(dialect, normalize_functions="lower", comments=False)
    written = re.sub(r"(?i)p__([a-z_]+?)__", lambda match: f":{match[1].lower()}", written)
    return _laid_out(written, like=sql) if pretty else written


def _laid_out(sql: str, like: str) -> str:
    """The tokens of `sql`, with the spaces and comments that stand between those of `like`."""
    new, old = ([t for t in _TOKEN.finditer(s) if t[0][:2] != "--"] for s in (sql, like))
    matcher = SequenceMatcher(None, [t[0] for t in old], [t[0] for t in new], autojunk=False)
    gaps = {}
    for first, place, length in matcher.get_matching_blocks():
        # A gap is kept between two tokens that stay, and so is a line break beside one.
        for step in range(length + 1):
            if 0 < first + step < len(old):
                gap = like[old[first + step - 1].end() : old[first + step].start()]
                if 0 < step < length or "\n" in gap:
                    gaps[place + step] = gap
    ends = [0, *(token.end() for token in new)]
    return "".join(
        gaps.get(place, sql[ends[place] : token.start()]) + token[0]
        for place, token in enumerate(new)
    )
