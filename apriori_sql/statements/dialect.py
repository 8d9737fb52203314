"""SQL for one engine: steps, names, values and users' fragments. Each engine has a subclass."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from string.templatelib import Template
from typing import Any, ClassVar

from ..errors import InputError
from .relations import KEPT_BREAK, Column, Relation, Select
from .templates import PARAMETER, Binding, bound, read, with_options_settled

# sqlglot takes longer to import than a small run takes.
lazy from . import parsing


@dataclass(frozen=True)
class Traits:
    """What SQL for an engine should take into account. Costs are nanoseconds of CPU."""

    bit_widths: tuple[int, int]  # the narrowest and the widest bit string worth a row
    row_cost: float  # to join and group a row
    word_cost: float  # to AND and count 64 bits
    row_id: str | None = None  # a column that numbers a stored table's rows for free
    threaded: bool = False  # threads share out a stored table, but not what a step unnests
    distinct_baskets: bool = False  # its prepare/baskets.sql leaves no repeats
    distributed: bool = False  # joins cross a network


@dataclass(frozen=True)
class Dialect:
    # As sqlglot knows it, and the folder of sql/ that has its overrides.
    name: ClassVar[str]
    traits: ClassVar[Traits]
    quote_mark: ClassVar[str] = '"'
    # Whether letter case tells names apart. If so, one without quotes is in lower case.
    case_sensitive: ClassVar[bool] = False
    # Whether a function can run statement after statement.
    has_procedures: ClassVar[bool] = False
    # Gives each row a number of its own.
    row_number: ClassVar[str] = "row_number() OVER ()"

    # Our own SQL

    def step(self, file: str, /, **bindings: Binding) -> Select:
        """A file of sql/ with its `:parameters` bound."""
        unset = frozenset(
            n for n, value in bindings.items() if value is False or value in (None, [])
        )
        switches = frozenset(name for name, value in bindings.items() if value is True)
        purpose, sql = _template(self, file, unset, switches)
        return Select(bound(sql, bindings), purpose)

    def select(
        self,
        rows: Relation,
        columns: str | list[str] = "*",
        where: str | None = None,
        order: list[str] | None = None,
        limit: int | None = None,
    ) -> Select:
        return self.step(
            "select/rows", rows=rows, columns=columns, condition=where, order=order, limit=limit
        )

    def expression(self, sql: str | Template) -> str:
        """SQL that is written for DuckDB, in this dialect. What is filled in stays as it is."""
        text, values = "", {}
        for place, part in enumerate([sql] if isinstance(sql, str) else sql):
            if isinstance(part, str):
                text += part
            else:
                values[name := "v" * (place + 1)] = str(part.value)
                text += f":{name}"
        return PARAMETER.sub(lambda found: values[found[1]], _translated(self, text))

    def translate(self, sql: str, pretty: bool = False) -> str:
        return sql

    # Names and values

    def quote(self, *parts: str) -> str:
        """An identifier, or a qualified one."""
        mark = self.quote_mark
        return ".".join(mark + sendable(part).replace(mark, 2 * mark) + mark for part in parts)

    def table_parts(self, name: str) -> tuple[str, ...]:
        """A table name as typed, split at its dots and folded as the engine would."""
        if re.fullmatch(r"[a-z0-9_]+", name):
            return (name,)
        return parsing.table_parts(self.name, name, folds=self.case_sensitive)

    def table_name(self, name: str) -> str:
        return self.quote(*self.table_parts(name))

    def literal(self, text: str) -> str:
        return "'" + sendable(text).replace("'", "''") + "'"

    def literals(self, texts: Iterable[str]) -> str | None:
        return ", ".join(map(self.literal, texts)) or None

    def literal_rows(
        self, types: dict[str, str], rows: Iterable[Sequence[Any]], purpose: str = ""
    ) -> Select:
        """Rows as a SELECT, which needs no privilege. `types` has each column's DuckDB type."""

        def cell(value: Any, type: str) -> str:
            # Everything travels as text, so that a column has one type until it is cast.
            if isinstance(value, list | tuple):
                return self.cast(self.array(cell(member, type) for member in value), type)
            return "NULL" if value is None else self.literal(str(value))

        places = {f"c{place}": name for place, name in enumerate(types, 1)}
        selected = (
            f"{self.cast(c, types[name])} AS {self.quote(name)}" for c, name in places.items()
        )
        lines = [", ".join(map(cell, row, types.values(), strict=True)) for row in rows]
        # VALUES cannot be empty.
        *values, last = lines or [", ".join(["NULL"] * len(types))]
        parts = [
            f"SELECT {', '.join(selected)}",
            "FROM (VALUES",
            *(f"  ({line})," for line in values),
            f"  ({last})",
            f") AS given ({', '.join(places)})" + ("" if lines else " WHERE 1 = 0"),
        ]
        return Select("\n".join(part.replace("\n", KEPT_BREAK) for part in parts), purpose)

    def array(self, members: Iterable[str]) -> str:
        return self.expression(t"[{', '.join(members)}]")

    def cast(self, value: str, type: str) -> str:
        """`type` is as DuckDB names it."""
        return self.expression(t"CAST({value} AS " + Template(f"{type})"))

    def duckdb_type(self, type: str) -> str:
        """DuckDB's name for one of this engine's types."""
        return parsing.duckdb_type(self.name, type)

    # Comparing

    def exact(self, text: str) -> str:
        """A text expression that compares and sorts by its bytes, whatever its collation."""
        return f'{text} COLLATE "C"'

    def exact_text(self, value: str) -> str:
        return self.exact(self.cast(value, "TEXT"))

    def exact_column(self, column: Column) -> str:
        name = self.quote(column.name)
        return self.exact(name) if column.kind == "text" else name

    def same(self, a: str, b: str) -> str:
        """Equality under which NULL equals NULL, in a form that the engine can hash."""
        return f"{a} IS NOT DISTINCT FROM {b}"

    # Users' SQL

    def fragment(self, sql: str, option: str) -> str:
        """The user's SQL, unchanged, once sure that it cannot reach outside its brackets."""
        return parsing.fragment(self.name, sendable(sql), option)

    def condition(self, conditions: Iterable[str], option: str) -> str | None:
        """That all of the user's conditions hold."""
        return " AND ".join(f"({self.fragment(sql, option)})" for sql in conditions) or None

    def words(self, fragments: Iterable[str | None], option: str) -> set[str]:
        """The names that the user's SQL mentions, in lower case."""
        return {word for sql in fragments if sql for word in parsing.words(self.name, sql, option)}

    def quoted(self, sql: str) -> list[str]:
        """What the user's SQL has in quotes, where it would name a file."""
        return parsing.quoted(self.name, sql)

    # Work tables and scripts

    def creation(self, name: str, sql: str) -> list[str]:
        """The statements that store a SELECT as a work table."""
        return [f"CREATE TEMP TABLE {name} AS\n{sql}"]

    def common_table(self, name: str, body: str) -> str:
        """A step as a common table expression."""
        return f"{name} AS MATERIALIZED {body}"

    def frame(self, tables: list[str]) -> tuple[list[str], list[str]]:
        """The statements that open and close a script which leaves these work tables."""
        return [], []


def sendable(text: str) -> str:
    if "\0" in text:
        raise InputError(f"{text!r} holds a NUL character, which SQL cannot. Remove it.")
    if re.search("[\ud800-\udfff]", text):
        raise InputError(f"{text!a} holds bytes that are not UTF-8. Give it in UTF-8.")
    return text


@cache
def _translated(dialect: Dialect, sql: str) -> str:
    return dialect.translate(sql)


@cache
def _template(
    dialect: Dialect, file: str, unset: frozenset[str], switches: frozenset[str]
) -> tuple[str, str]:
    override = read(f"{dialect.name}/{file}")
    if not (found := override or read(file)):
        raise FileNotFoundError(f"sql/{file}.sql")
    sql = with_options_settled(found[1], unset, switches)
    return found[0], sql if override else dialect.translate(sql, pretty=True)
