"""SQL for one engine: steps, names, values and users' fragments.

sqlglot takes longer to import than a small run takes, so it is imported only when there is
something to parse or translate.
"""

import re
from dataclasses import dataclass
from functools import cache

from ..errors import InputError
from .files import PARAMETER, read
from .relations import KEPT_BREAK, Relation, Select, Table, reference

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
        if self.name == "duckdb":
            return sql
        from .translation import translate

        return translate(self.name, sql, pretty)

    def quote(self, *parts: str) -> str:
        """An identifier, or a qualified one."""
        for part in parts:
            if self.name == "spark" and re.search(r"\$\{.+\}", part):
                raise InputError(f"Spark reads the name {part} as a variable. Rename it.")
        mark = "`" if self.name == "spark" else '"'
        return ".".join(mark + _text(part).replace(mark, 2 * mark) + mark for part in parts)

    def literal(self, text: str) -> str:
        if self.name == "spark":
            # Spark fills in ${variables} even between quotes.
            escaped = re.sub(r"[\\']|(?<=\$)\{", r"\\\g<0>", _text(text))
            return "'" + escaped.replace("\n", "\\n").replace("\r", "\\r") + "'"
        sql = "'" + _text(text).replace("'", "''") + "'"
        if self.name == "postgres" and "\\" in text:
            # Reads the same whatever standard_conforming_strings says.
            return "E" + sql.replace("\\", "\\\\")
        return sql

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
        from . import parsing

        return parsing.duckdb_type(self.name, type)

    def table_parts(self, name: str) -> tuple[str, ...]:
        """A table name as typed, split at its dots and folded as the engine would."""
        if re.fullmatch(r"[a-z0-9_]+", name):
            return (name,)
        from . import parsing

        return parsing.table_parts(self.name, name)

    def fragment(self, sql: str, option: str) -> str:
        """The user's SQL, unchanged, once sure that it cannot reach outside its brackets."""
        from . import parsing

        return parsing.fragment(self.name, _text(sql), option)

    def words(self, sql: str, option: str) -> set[str]:
        """The names that the user's SQL mentions, in lower case."""
        if not sql:
            return set()
        from . import parsing

        return parsing.words(self.name, sql, option)

    def quoted(self, sql: str) -> list[str]:
        """What the user's SQL has in quotes, where it would name a file."""
        from . import parsing

        return parsing.quoted(self.name, sql)

    def tables_read(self, sql: str) -> set[tuple[str, ...]]:
        """The names in parts, in lower case. Where the SQL cannot be parsed, every word in it."""
        from . import parsing

        return parsing.tables_read(self.name, sql)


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
