"""SPMF: lines of integers, with comments and `@ITEM=id=name` lines among them."""

from dataclasses import replace

from ..engines.duckdb import DuckDB
from .delimited import Delimited
from .grid import Grid
from .text import Text, recoded


def read_spmf(engine: DuckDB, text: Text) -> Grid:
    return replace(
        _grid(engine, text), mend=lambda _: _grid(engine, recoded(engine, text, "utf-8-sig"))
    )


def _grid(engine: DuckDB, text: Text) -> Grid:
    step = engine.dialect.step
    file = Delimited(text, " ", False, [""], [["1"]])
    lines = file.lines(engine)
    names = step("layouts/spmf_names", file=lines) if "@ITEM=" in text.start() else None
    baskets = step("layouts/spmf_baskets", file=lines)
    return replace(
        file.grid(engine), facts=("SPMF",), layout="basket", ragged=baskets, labels=names
    )
