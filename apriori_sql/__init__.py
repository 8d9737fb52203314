"""Frequent itemsets and association rules, mined by SQL inside your database."""

from .errors import AprioriError, BudgetError, DatabaseError, InputError
lazy from .api import Result, evaluate, load, mine, profile, recommend, sql, supporting_baskets
lazy from .rows import Rows

__all__ = [
    "AprioriError",
    "BudgetError",
    "DatabaseError",
    "InputError",
    "Result",
    "Rows",
    "evaluate",
    "load",
    "mine",
    "profile",
    "recommend",
    "sql",
    "supporting_baskets",
]
