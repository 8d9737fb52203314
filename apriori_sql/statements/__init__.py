"""Loads the files of sql/ and binds them. Pure: it never sees a connection."""

from .dialect import Dialect, Traits
from .relations import Column, Kind, Relation, Select, Table, reference, union
from .templates import Binding

__all__ = [
    "Binding",
    "Column",
    "Dialect",
    "Kind",
    "Relation",
    "Select",
    "Table",
    "Traits",
    "reference",
    "union",
]
