"""PostgreSQL's SQL."""

import re

lazy from sqlglot import exp

from ...errors import InputError
from ...statements import Column, Dialect, Traits
from . import settings
lazy from ...statements.translation import translate

NAME_BYTES = 63


class PostgresDialect(Dialect):
    name = "postgres"
    traits = Traits(bit_widths=(512, 8192), row_cost=350, word_cost=20, distinct_baskets=True)
    case_sensitive = True
    has_procedures = True

    def translate(self, sql: str, pretty: bool = False) -> str:
        return translate(sql, self.name, _mended, pretty)

    def quote(self, *parts: str) -> str:
        for part in parts:
            if len(part.encode()) > NAME_BYTES:
                raise InputError(
                    f"PostgreSQL would cut the name {part} to {NAME_BYTES} bytes. Shorten it."
                )
        return super().quote(*parts)

    def literal(self, text: str) -> str:
        sql = super().literal(text)
        # Reads the same whatever standard_conforming_strings says.
        return "E" + sql.replace("\\", "\\\\") if "\\" in text else sql

    def exact_column(self, column: Column) -> str:
        # Other kinds of text, such as citext in any schema, may ignore a collation.
        if column.kind == "text" and not re.match(
            r"(text|bpchar|character( varying)?)(\(|$)", column.type
        ):
            return self.exact_text(self.quote(column.name))
        return super().exact_column(column)

    def same(self, a: str, b: str) -> str:
        return f"ARRAY[{a}] = ARRAY[{b}]"

    def creation(self, name: str, sql: str) -> list[str]:
        # Autovacuum never sees these tables, and without statistics the planner guesses badly.
        return [*super().creation(name, sql), f"ANALYZE {name}"]

    def common_table(self, name: str, body: str) -> str:
        # A CTE has no statistics, so estimates drift from step to step: down to one row, and the
        # planner picks endless nested loops, or up, and it compiles for minutes. This pins them.
        return (
            f"{name} AS MATERIALIZED (SELECT step.* FROM (SELECT * FROM {body} AS step\n"
            "-- Keeps every row once (all tie), and has the planner expect 1,000.\n"
            "OFFSET 0) AS step, generate_series(1, (SELECT 1)) AS once\n"
            "ORDER BY 0 + 0 FETCH FIRST 1000 ROWS WITH TIES)"
        )

    def frame(
        self, tables: list[str], planning: dict[str, str] = settings.PLANNING
    ) -> tuple[list[str], list[str]]:
        opening = ["BEGIN ISOLATION LEVEL REPEATABLE READ", *settings.set_local(planning)]
        return opening, [drop_all(tables), "COMMIT"] if tables else ["COMMIT"]


def drop_all(names: list[str]) -> str:
    return "DROP TABLE IF EXISTS\n  " + ",\n  ".join(names)


def _mended(tree: exp.Expr) -> exp.Expr:
    for key in tree.find_all(exp.Ordered):
        # No sort key of ours is NULL, so the engine's own default will do.
        key.set("nulls_first", bool(key.args.get("desc")))
    # `/` always has a DOUBLE on one side. For `//`, sqlglot would divide in NUMERIC, which is slow.
    for node in reversed(list(tree.find_all(exp.Div, exp.IntDiv))):
        division = exp.Div(this=node.this, expression=node.expression, typed=True)
        tree = division if node is tree else tree
        node.replace(division)
    # There generate_series gives rows, not an array.
    for series in list(tree.find_all(exp.GenerateSeries)):
        if isinstance(series.parent, exp.Explode):
            series.parent.replace(series)
    return tree
