"""Reads what users write: table names, types and fragments of SQL."""

import sqlglot
from sqlglot import exp
from sqlglot.tokenizer_core import Token, TokenType

from ..errors import InputError


def duckdb_type(dialect: str, type: str) -> str:
    return exp.DataType.build(type, dialect=dialect, udt=True).sql("duckdb")


def table_parts(dialect: str, name: str, folds: bool = False) -> tuple[str, ...]:
    try:
        table = sqlglot.parse_one(name, into=exp.Table, dialect=dialect)
    except sqlglot.errors.SqlglotError:
        return (name,)
    parts = [part for part in table.parts if isinstance(part, exp.Identifier)]
    if table.alias or table.args.get("joins") or len(parts) != len(table.parts):
        return (name,)
    return tuple(p.name.lower() if folds and not p.quoted else p.name for p in parts)


def fragment(dialect: str, sql: str, option: str) -> str:
    tokens = _tokens(dialect, sql, option)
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


def words(dialect: str, sql: str, option: str) -> set[str]:
    tokens = _tokens(dialect, sql, option)
    return {token.text.lower() for token in tokens if token.token_type != TokenType.STRING}


def quoted(dialect: str, sql: str) -> list[str]:
    kinds = (TokenType.STRING, TokenType.IDENTIFIER)
    return [token.text for token in _tokens(dialect, sql, "The SQL") if token.token_type in kinds]


def _tokens(dialect: str, sql: str, option: str) -> list[Token]:
    try:
        return sqlglot.tokenize(sql, dialect)
    except sqlglot.errors.TokenError:
        raise InputError(f"{option} has an unclosed quote or comment: {sql}") from None
