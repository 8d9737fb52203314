"""Translates our SQL from DuckDB's dialect."""

import re
from collections.abc import Callable

import sqlglot
from sqlglot import exp

from .templates import PARAMETER


def translate(sql: str, dialect: str, mend: Callable[[exp.Expr], exp.Expr], pretty: bool) -> str:
    """`mend` puts right what sqlglot would change in meaning."""
    # Parameters travel through sqlglot as plain names.
    tree = sqlglot.parse_one(PARAMETER.sub(r"p__\1__", sql), dialect="duckdb")
    for division in tree.find_all(exp.Div):
        # Its zero cases are spelled out.
        division.set("safe", False)
    written = mend(tree).sql(dialect, pretty=pretty, normalize_functions="lower", max_text_width=90)
    return re.sub(r"(?i)p__([a-z_]+?)__", lambda match: f":{match[1].lower()}", written)
