"""Rows as Arrow, pandas or Polars. None of them is needed until it is asked for."""

from importlib.util import find_spec
from typing import Any

from ..engines.base import Engine
from ..engines.server import in_duckdb
from ..errors import InputError
from ..statements import Select

_NEEDS = {"arrow": ["pyarrow"], "pandas": ["pandas"], "polars": ["polars", "pyarrow"]}
_MLXTEND = {
    "items": "itemsets",
    "antecedent": "antecedents",
    "consequent": "consequents",
    "antecedent_count": "antecedent support",
    "consequent_count": "consequent support",
}


def to_frame(engine: Engine, rows: Select, library: str) -> Any:
    if missing := [name for name in _NEEDS[library] if find_spec(name) is None]:
        raise InputError(f"to_{library}() needs more: pip install {' '.join(missing)}")
    with in_duckdb(engine, rows) as (duckdb, local):
        relation = duckdb.connection.sql(local.sql)
        convert = {"arrow": "to_arrow_table", "polars": "pl", "pandas": "df"}[library]
        frame = duckdb.interruptibly(getattr(relation, convert))
        if library != "pandas":
            return frame
        # Lists print, compare and serialise as users expect; NumPy arrays in cells do not.
        for column in duckdb.columns(local):
            if column.kind == "array":
                frame[column.name] = frame[column.name].map(lambda array: array.tolist())
        return frame


def as_mlxtend(frame: Any) -> Any:
    """A pandas frame of ours with mlxtend's names, frozensets and side supports."""
    for name in _MLXTEND.keys() & set(frame.columns):
        if name.endswith("_count"):
            frame[name] = frame[name] / (frame["count"] / frame["support"]).round()
        else:
            frame[name] = frame[name].map(frozenset)
    frame = frame.rename(columns=_MLXTEND)
    if "itemsets" in frame:
        first = ["support", "itemsets"]
    else:
        first = ["antecedents", "consequents", "antecedent support", "consequent support"]
    return frame[first + [name for name in frame.columns if name not in first]]
