"""SQL for one engine: steps, names, values and users' fragments."""

import re
from dataclasses import dataclass
from functools import cache

import sqlglot
from sqlglot import exp
from sqlglot.tokenizer_core import Token, TokenType

from ..errors import InputError
from .files import read
from .relations import KEPT_BREAK, Relation, Select, Table, reference
from .translation import PARAMETER, translate

# SQL text, a list of columns, a whole number or a relation. None leaves the line out.
Binding = str | list[str] | int | Relation | None


@dataclass(frozen=True)
class Dialect:
    name: str

    def step(self, file: str, /, **bindings: Binding) -> Select:
        """A file of sql/ with its `:parameters` bound."""
        absent = frozenset(name for name, value in bindings.items() if value in (None, []))
        purpose, lines = _template(self, file, absent)
        return Select("\n".join(_bind(line, bindings) for line in lines), purpose)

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

    def translate(self, sql: str, pretty: bool = False) -> str:
        """Our own SQL, which is written for DuckDB, in this dialect."""
        return sql if self.name == "duckdb" else translate(self.name, sql, pretty)

    def quote(self, *parts: str) -> str:
        """An identifier, or a qualified one."""
        for part in parts:
            if self.name == "spark" and re.search(r"\$\{.+\}", part):
                raise InputError(f"Spark reads the name {part} as a variable. Rename it.")
        return ".".join(exp.to_identifier(_text(part), True).sql(self.name) for part in parts)

    def literal(self, text: str) -> str:
        # Most values need no escaping, and an uploaded file may have millions.
        if re.fullmatch(r"[\w .+-]*", text):
            return f"'{text}'"
        sql = exp.Literal.string(_text(text)).sql(self.name)
        if self.name == "postgres" and "\\" in text:
            # Reads the same whatever standard_conforming_strings says.
            return "E" + sql.replace("\\", "\\\\")
        # Spark fills in ${variables} even between quotes.
        return sql.replace("${", "$\\{") if self.name == "spark" else sql

    def literals(self, texts: tuple[str, ...]) -> str | None:
        return ", ".join(map(self.literal, texts)) or None

    def exact(self, text: str) -> str:
        """A text expression that compares and sorts by its bytes, whatever its collation."""
        return f"{text} COLLATE UTF8_BINARY" if self.name == "spark" else f'{text} COLLATE "C"'

    def same(self, a: str, b: str) -> str:
        """Equality under which NULL equals NULL, in a form that the engine can hash."""
        if self.name == "postgres":
            return f"ARRAY[{a}] = ARRAY[{b}]"
        return f"{a} IS NOT DISTINCT FROM {b}"

    def duckdb_type(self, type: str) -> str:
        """DuckDB's name for one of this engine's types."""
        return exp.DataType.build(type, dialect=self.name, udt=True).sql("duckdb")

    def table_parts(self, name: str) -> tuple[str, ...]:
        """A table name as typed, split at its dots and folded as the engine would."""
        try:
            table = sqlglot.parse_one(name, into=exp.Table, dialect=self.name)
        except sqlglot.errors.SqlglotError:
            return (name,)
        parts = [part for part in table.parts if isinstance(part, exp.Identifier)]
        if table.alias or table.args.get("joins") or len(parts) != len(table.parts):
            return (name,)
        folds = self.name == "postgres"
        return tuple(p.name.lower() if folds and not p.quoted else p.name for p in parts)

    def fragment(self, sql: str, option: str) -> str:
        """The user's SQL, unchanged, once sure that it cannot reach outside its brackets."""
        tokens = self._tokens(sql, option)
        while tokens and tokens[-1].token_type == TokenType.SEMICOLON:
            sql = sql[: tokens.pop().start]
        depth = 0
        for token in tokens:
            depth += {TokenType.L_PAREN: 1, TokenType.R_PAREN: -1}.get(token.token_type, 0)
            if token.token_type == TokenType.SEMICOLON:
                raise InputError(f"{option} holds more than one statement. Remove the semicolon.")
            if depth < 0:
                break
        if depth or not tokens:
            problem = "has unbalanced brackets" if tokens else "is empty"
            raise InputError(f"{option} {problem}: {sql}")
        return sql.strip() + ("\n" if "--" in sql else "")

    def words(self, sql: str, option: str) -> set[str]:
        """The names that the user's SQL mentions, in lower case."""
        tokens = self._tokens(sql, option)
        return {token.text.lower() for token in tokens if token.token_type != TokenType.STRING}

    def quoted(self, sql: str) -> list[str]:
        """What the user's SQL has in quotes, where it would name a file."""
        kinds = (TokenType.STRING, TokenType.IDENTIFIER)
        return [token.text for token in self._tokens(sql, "The SQL") if token.token_type in kinds]

    def _tokens(self, sql: str, option: str) -> list[Token]:
        try:
            return sqlglot.tokenize(_text(sql), self.name)
        except sqlglot.errors.TokenError:
            raise InputError(f"{option} has an unclosed quote or comment: {sql}") from None


def _text(text: str) -> str:
    if "\0" in text:
        raise InputError(f"{text!r} holds a NUL character, which SQL cannot. Remove it.")
    return text


@cache
def _template(dialect: Dialect, file: str, absent: frozenset[str]) -> tuple[str, list[str]]:
    override = read(f"{dialect.name}/{file}")
    purpose, sql = override or read(file) or _missing(file)
    sql = "\n".join(line for line in sql.split("\n") if absent.isdisjoint(PARAMETER.findall(line)))
    return purpose, (sql if override else dialect.translate(sql, pretty=True)).split("\n")


def _missing(file: str) -> tuple[str, str]:
    raise FileNotFoundError(f"sql/{file}.sql")


def _bind(line: str, bindings: dict[str, Binding]) -> str:
    if ":" not in line:
        return line
    indent = line[: len(line) - len(line.lstrip())]

    def value(match: re.Match[str]) -> str:
        bound = bindings[match[1]]
        if isinstance(bound, Table | Select):
            return reference(bound, indent)
        if isinstance(bound, list):
            alone = line.strip(" ,") == match[0]
            columns = (column.replace("\n", KEPT_BREAK) for column in bound)
            return (f",\n{indent}" if alone else ", ").join(columns)
        return str(bound).replace("\n", KEPT_BREAK)

    return PARAMETER.sub(value, line)
