"""Rows and results as a notebook shows them."""

from collections.abc import Sequence
from typing import Any

from ..journal import Level
from .markup import render

ROWS = 10


def rows_html(
    kind: str, columns: list[str], figures: list[str], best: list[dict[str, Any]], length: int
) -> str:
    return render(
        "rows.html", kind=kind, columns=columns, figures=figures, rows=best, length=length
    )


def result_html(title: str, baskets: int | None, levels: Sequence[Level]) -> str:
    """`baskets` is None until something has been mined."""
    return render("result.html", title=title, baskets=baskets, levels=levels)
