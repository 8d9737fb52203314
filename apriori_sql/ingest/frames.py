"""Data frames and Python collections as tables. No frame library is imported here."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

import duckdb

from ..engines.duckdb import DuckDB
from ..errors import InputError
from ..statements import Table
from .raw import RawTable, distinct_names, typed_table
from .vocabulary import names_item


def is_frame(given: Any) -> bool:
    if isinstance(given, duckdb.DuckDBPyRelation) or hasattr(given, "collect_schema"):
        return True
    return hasattr(given, "__arrow_c_stream__") and (
        hasattr(given, "columns") or hasattr(given, "schema")
    )


def read_frame(engine: DuckDB, given: Any) -> tuple[str, RawTable]:
    """How to speak of a frame or an iterable of baskets, and its table."""
    if is_frame(given):
        return "the data frame", _registered(engine, given)
    if isinstance(given, Iterable) and not isinstance(given, bytes) and not hasattr(given, "read"):
        return "the baskets", _baskets(engine, given)
    raise InputError(
        f"Cannot mine a {type(given).__name__}. "
        "Give a path, a URL, a connection, a data frame or an iterable of baskets."
    )


def _registered(engine: DuckDB, frame: Any) -> RawTable:
    library = type(frame).__module__.partition(".")[0].strip("_")
    index: list[str] = []
    if library == "pandas":
        frame, index = _plain_pandas(frame)
    elif library == "polars":
        frame = frame.lazy().collect()
    elif hasattr(frame, "read_all"):
        frame = frame.read_all()
    titles = list(getattr(frame, "column_names", None) or frame.columns)
    if not titles:
        raise InputError("The data frame has no columns.")
    name = f"{engine.prefix}frame"
    with engine.recording(f"-- {name} is the data frame", "", "probe"):
        if library == "pandas" or library == "pyarrow":
            # A column of objects gets the type of all its cells, not of a sample.
            engine.connection.execute(f"SET pandas_analyze_sample = {len(frame) + 1}").fetchall()
            engine.connection.register(name, frame)
        else:
            # A stream needs no other library, but can be read only once.
            engine.connection.register(f"{name}_stream", _Stream(frame))
            engine.connection.execute(f"CREATE TEMP TABLE {name} AS FROM {name}_stream").fetchall()
    raw = typed_table(engine, Table(name), "a table", index=tuple(index))
    names = (column.name for column in raw.columns)
    return replace(raw, titles=dict(zip(names, titles, strict=True)))


class _Stream:
    def __init__(self, frame: Any) -> None:
        self.__arrow_c_stream__ = frame.__arrow_c_stream__


def _plain_pandas(frame: Any) -> tuple[Any, list[str]]:
    """The frame with text titles and no sparse columns, and its named index as columns."""
    index = [str(name) for name in frame.index.names if name is not None and name not in frame]
    # unstack() leaves a level above the items.
    titles = [title[-1] if isinstance(title, tuple) else title for title in frame.columns]
    frame = frame.set_axis([str(title) for title in titles], axis="columns")
    if sparse := {t: d.subtype for t, d in frame.dtypes.items() if hasattr(d, "fill_value")}:
        frame = frame.astype(sparse)
    for title, cells in frame.items():
        # DuckDB reads neither periods nor the ranges that cut() makes.
        if getattr(cells.dtype, "categories", cells).dtype.name.startswith(("period", "interval")):
            frame[title] = cells.astype(object).map(str, na_action="ignore")
        # DuckDB would take a set for its text, and round long integers beside fractions.
        types = set(map(type, cells.dropna())) if cells.dtype == object else set()
        if types & {set, frozenset}:
            frame[title] = cells.map(list, na_action="ignore")
        elif len(types) > 1 and types <= {int, float, bool, str}:
            frame[title] = cells.map(_text, na_action="ignore")
    return (frame.copy().reset_index() if index else frame), index


def _baskets(engine: DuckDB, given: Iterable[Any]) -> RawTable:
    """A mapping gives each basket its tid."""
    tids = list(given) if isinstance(given, Mapping) else None
    if tids and any(names_item(str(tid)) for tid in tids[:50]):
        raise InputError("This dict holds columns, not baskets by tid. Pass it as a data frame.")
    if getattr(given, "dtype", None) == "bool":
        raise InputError("A one-hot array has no item names. Pass a data frame with them.")
    baskets = [_members(basket) for basket in (given if tids is None else given.values())]  # type: ignore[attr-defined]
    type, convert = _type_of(item for basket in baskets for item in basket)
    columns = {"items": (f"{type}[]", [list(map(convert, basket)) for basket in baskets])}
    if tids is not None:
        columns = {"tid": _column(tids), **columns}
    index = ("tid",) * (tids is not None)
    return typed_table(engine, _appended(engine, columns), "lists", layout="basket", index=index)


def _members(basket: Any) -> list[Any]:
    if isinstance(basket, str | bytes | Mapping) or not isinstance(basket, Iterable):
        raise InputError(
            f"A basket must be a list, tuple or set of items, not {basket!r:.60}. "
            "For rows with named columns, pass a data frame."
        )
    return list(basket)


def read_pairs(engine: DuckDB, given: Iterable[Any]) -> RawTable:
    """Pairs, or dicts with the same keys."""
    rows = list(given)
    if rows and all(isinstance(row, Mapping) and row.keys() == rows[0].keys() for row in rows):
        names = list(distinct_names(map(str, rows[0])))
        rows = [[row[key] for key in rows[0]] for row in rows]
    elif all(isinstance(row, list | tuple) and len(row) == 2 for row in rows):
        names = ["1", "2"]
    else:
        raise InputError("Each entry must be a pair, such as ('milk', 'dairy').")
    columns = {name: _column([row[place] for row in rows]) for place, name in enumerate(names)}
    return typed_table(engine, _appended(engine, columns), "a table")


def _column(values: list[Any]) -> tuple[str, list[Any]]:
    if values and all(isinstance(value, list | tuple | set | frozenset) for value in values):
        type, convert = _type_of(member for value in values for member in value)
        return f"{type}[]", [list(map(convert, value)) for value in values]
    type, convert = _type_of(values)
    return type, list(map(convert, values))


def _type_of(values: Iterable[Any]) -> tuple[str, Any]:
    """Integers stay integers. Anything else is its text, and None and NaN are nothing."""
    whole = all(_is_whole(value) for value in values if not _is_missing(value))
    convert = int if whole else _text
    return "BIGINT" if whole else "TEXT", lambda cell: None if _is_missing(cell) else convert(cell)


def _is_whole(value: Any) -> bool:
    if isinstance(value, float):
        return value.is_integer() and abs(value) < 2**53
    return isinstance(value, Integral) and not isinstance(value, bool) and abs(int(value)) < 2**63


def _text(value: Any) -> str:
    """2.0 is 2, as it is in Python."""
    return str(int(value) if _is_whole(value) else value)


def _is_missing(value: Any) -> bool:
    if isinstance(value, float):
        return value != value
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _appended(engine: DuckDB, columns: dict[str, tuple[str, list[Any]]]) -> Table:
    name = f"{engine.prefix}collection"
    declared = (f"{engine.dialect.quote(column)} {type}" for column, (type, _) in columns.items())
    engine.execute(f"CREATE TEMP TABLE {name} ({', '.join(declared)})", "Filled from Python.")
    with engine.connection.appender(name) as appender:
        appender.append_rows(zip(*(values for _, values in columns.values()), strict=True))
    return Table(name)
