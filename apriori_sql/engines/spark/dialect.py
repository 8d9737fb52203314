"""Spark's SQL."""

import re

lazy from sqlglot import exp

from ...errors import InputError
from ...statements import Dialect, Traits
from ...statements.dialect import sendable
lazy from ...statements.translation import translate


class SparkDialect(Dialect):
    name = "spark"
    traits = Traits(bit_widths=(64, 64), row_cost=100, word_cost=1, distributed=True)
    quote_mark = "`"
    # A window would bring every row to one machine.
    row_number = "monotonically_increasing_id()"

    def translate(self, sql: str, pretty: bool = False) -> str:
        # We write `len` for arrays only. sqlglot cannot know, and would take it for text.
        return translate(re.sub(r"\blen\(", "array_length(", sql), self.name, _mended, pretty)

    def quote(self, *parts: str) -> str:
        for part in parts:
            if re.search(r"\$\{.+\}", part):
                raise InputError(f"Spark reads the name {part} as a variable. Rename it.")
        return super().quote(*parts)

    def literal(self, text: str) -> str:
        return _text(sendable(text))

    def exact(self, text: str) -> str:
        return f"{text} COLLATE UTF8_BINARY"

    def creation(self, name: str, sql: str) -> list[str]:
        # The drop lets a script run again after it failed.
        return [f"DROP TABLE IF EXISTS {name}", f"CREATE TABLE {name} AS\n{sql}"]

    def common_table(self, name: str, body: str) -> str:
        raise InputError(
            "Spark would plan each level again for every use of it, so it has no "
            "--single-statement or --function. Leave that out to get a script."
        )

    def frame(self, tables: list[str]) -> tuple[list[str], list[str]]:
        return [], [f"DROP TABLE IF EXISTS {name}" for name in tables]


def _text(text: str) -> str:
    """With no backslash, whose meaning is a setting. ${variables} are filled in within quotes."""
    parts = re.split(r"([\\'\n\r]|(?<=\$)\{)", text)
    sql = [f"chr({ord(p)})" if n % 2 else f"'{p}'" for n, p in enumerate(parts) if p] or ["''"]
    return sql[0] if len(sql) == 1 else f"concat({', '.join(sql)})"


def _mended(tree: exp.Expr) -> exp.Expr:
    for key in tree.find_all(exp.Ordered):
        # No sort key of ours is NULL, so the engine's own default will do.
        key.set("nulls_first", not key.args.get("desc"))
    for literal in list(tree.find_all(exp.Literal)):
        if literal.is_string and re.search(r"[\\'\n\r]", literal.name):
            literal.replace(exp.var(_text(literal.name)))
    return tree.transform(_for_spark)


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
