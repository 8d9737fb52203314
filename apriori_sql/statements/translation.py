"""Translates our SQL from DuckDB's dialect, mending what sqlglot would change in meaning."""

import re
from functools import cache

import sqlglot
from sqlglot import exp

from .files import PARAMETER


@cache
def translate(dialect: str, sql: str, pretty: bool) -> str:
    if dialect == "spark":
        # We write `len` for arrays only. sqlglot cannot know, and would take it for text.
        sql = re.sub(r"\blen\(", "array_length(", sql)
    # Parameters travel through sqlglot as plain names.
    tree = sqlglot.parse_one(PARAMETER.sub(r"p__\1__", sql), dialect="duckdb")
    for node in list(tree.walk()):
        if isinstance(node, exp.Ordered):
            # No sort key of ours is NULL, so the engine's own default will do.
            descending = bool(node.args.get("desc"))
            node.set("nulls_first", descending if dialect == "postgres" else not descending)
        elif isinstance(node, exp.Div):
            # `/` always has a DOUBLE on one side, and its zero cases are spelled out.
            node.set("typed", dialect == "postgres")
            node.set("safe", False)
    if dialect == "postgres":
        _for_postgres(tree)
    else:
        tree = tree.transform(_for_spark)
    written = tree.sql(dialect, pretty=pretty, normalize_functions="lower", max_text_width=90)
    return re.sub(r"(?i)p__([a-z_]+?)__", lambda match: f":{match[1].lower()}", written)


def _for_postgres(tree: exp.Expr) -> None:
    # sqlglot would divide in NUMERIC, which is slow.
    for node in reversed(list(tree.find_all(exp.IntDiv))):
        node.replace(exp.Div(this=node.this, expression=node.expression, typed=True))
    # There generate_series gives rows, not an array.
    for series in list(tree.find_all(exp.GenerateSeries)):
        if isinstance(series.parent, exp.Explode):
            series.parent.replace(series)


def _for_spark(node: exp.Expr) -> exp.Expr:
    if isinstance(node, exp.Window) and isinstance(node.this, exp.RowNumber):
        # Spark demands an order even where any will do.
        if not node.args.get("order"):
            node.set("order", exp.Order(expressions=[exp.null()]))
    elif isinstance(node, exp.ArraySort):
        # Unlike array_sort, this is compiled.
        return exp.Anonymous(this="sort_array", expressions=[node.this.transform(_for_spark)])
    elif isinstance(node, exp.ArrayAgg) and isinstance(node.this, exp.Order):
        return _sorted_list(node.this)
    return node


def _sorted_list(order: exp.Order) -> exp.Expr:
    """Spark's aggregates take no ORDER BY, so the list is sorted afterwards."""
    if any(key.args.get("desc") for key in order.expressions):
        raise NotImplementedError(f"A descending list for Spark: {order.sql()}")
    keys = [key.this.sql("spark") for key in order.expressions]
    value = order.this.sql("spark")
    if keys == [value.removeprefix("DISTINCT ")]:
        sql = f"sort_array(collect_list({value}))"
    else:
        sql = f"sort_array(collect_list(struct({', '.join(keys)}, {value} AS element))).element"
    return exp.var(sql)
