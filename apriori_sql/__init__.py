"""Frequent itemsets and association rules, mined by SQL inside your database."""

from .errors import AprioriError, BudgetError, DatabaseError, InputError
lazy from .api import (
    Result,
    backtest,
    compare,
    evaluate,
    explain,
    load,
    mine,
    profile,
    recommend,
    related,
    sql,
    substitutes,
    supporting_baskets,
)
lazy from .rows import Rows

__all__ = [
    "AprioriError",
    "BudgetError",
    "DatabaseError",
    "InputError",
    "Result",
    "Rows",
    "backtest",
    "compare",
    "evaluate",
    "explain",
    "load",
    "mine",
    "profile",
    "recommend",
    "related",
    "sql",
    "substitutes",
    "supporting_baskets",
]
