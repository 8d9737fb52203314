"""Which tables a piece of SQL reads."""

import sqlglot
from sqlglot import exp

from .dialects import Dialect


def tables_read(dialect: Dialect, sql: str) -> set[tuple[str, ...]]:
    """Their names in parts, in lower case. Where the SQL cannot be parsed, every word in it."""
    try:
        tree = sqlglot.parse_one(sql, dialect=dialect.name)
    except sqlglot.errors.SqlglotError:
        tree = exp.Command()
    if isinstance(tree, exp.Command):
        return {(word,) for word in dialect.words(sql, "The SQL")}
    named = {tuple(part.name.lower() for part in table.parts) for table in tree.find_all(exp.Table)}
    # DuckDB's query_table takes the name as a string.
    for call in tree.find_all(exp.Anonymous):
        if call.name.lower() == "query_table":
            named |= {dialect.table_parts(text.name.lower()) for text in call.find_all(exp.Literal)}
    return named
