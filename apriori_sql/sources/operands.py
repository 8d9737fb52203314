"""What --tid, --item, --by, --time and --customer name: a column, or SQL over one row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..engines.base import Engine
from ..errors import blamed
from ..statements import Column, Relation
from .names import find_column, resolve_column

_OPERATOR = re.compile(r"[(+*/%'\[]|\|\||::|->| - |^case\s", re.IGNORECASE)
# A script cannot look for the column. It takes `Order/No` and `Price (EUR)` for names.
_UNSEEN_SQL = re.compile(r"\w\(|^\(|\|\||::|->| [-+*/%] |^cas[et]\s", re.IGNORECASE)


def is_sql(text: str, columns: Sequence[Column]) -> bool:
    """Whether an option's value is an expression. A column's name never is."""
    if not columns:
        return bool(_UNSEEN_SQL.search(text))
    return bool(_OPERATOR.search(text)) and not find_column(text, columns)


@dataclass(frozen=True)
class Operand:
    column: Column
    # Its text compares by bytes.
    sql: str
    computed: bool = False


@dataclass(frozen=True)
class Operands:
    engine: Engine
    rows: Relation
    # Empty in a script, which takes every name at the user's word.
    columns: Sequence[Column]

    def given(self, text: str, option: str) -> Operand:
        """A column, or SQL with or without `AS name`."""
        if not is_sql(text, self.columns):
            return self.named(text)
        aliased = re.fullmatch(r"(?is)(.*)\s+AS\s+(\w+)\s*", text)
        sql, name = aliased.groups() if aliased else (text, text)
        return self.computed(sql, name, option)

    def named(self, name: str) -> Operand:
        column = resolve_column(name, self.columns) if self.columns else Column(name, "", "other")
        dialect = self.engine.dialect
        if not column.type:
            return Operand(column, self._exact_if_text(dialect.quote(name)))
        return Operand(column, dialect.exact_column(column))

    def computed(self, sql: str, name: str, option: str) -> Operand:
        dialect = self.engine.dialect
        sql = f"({dialect.fragment(sql, option)})"
        if not (found := self.planned(sql, option)):
            return Operand(Column(name, "", "other"), self._exact_if_text(sql), True)
        exact = dialect.exact_text(sql) if found.kind == "text" else sql
        return Operand(Column(name, found.type, found.kind), exact, True)

    def planned(self, sql: str, option: str) -> Column | None:
        """The type of an expression, if known. Beside `*`, an aggregate is refused."""
        select = self.engine.dialect.step(
            "source/lines",
            columns=[f"{sql} AS planned", "source.*"],
            source=self.rows,
            has_tid="TRUE",
            where=None,
        )
        with blamed(option):
            return next(iter(self.engine.columns(select)), None)

    def _exact_if_text(self, value: str) -> str:
        select = self.engine.dialect.step("forming/exact", value=value)
        return " ".join(select.text.removeprefix("SELECT").split("\n")).strip()
