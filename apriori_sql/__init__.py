"""Frequent itemsets and association rules, mined by SQL inside your database."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import AprioriError, BudgetError, DatabaseError, InputError

if TYPE_CHECKING:
    from .api import Result, mine, sql
    from .applying import evaluate, recommend, supporting_baskets
    from .loading import load
    from .profiling import profile
    from .rows import Rows

# Imported on first use, so that `--help` does not wait for the engines.
_HOMES = {
    "Result": "api",
    "Rows": "rows",
    "mine": "api",
    "sql": "api",
    "load": "loading",
    "profile": "profiling",
    "recommend": "applying",
    "evaluate": "applying",
    "supporting_baskets": "applying",
}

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


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
