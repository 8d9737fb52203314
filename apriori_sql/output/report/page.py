"""The report: one page that needs nothing but a browser."""

import base64
import gzip
import json
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from ...errors import without_passwords
from ...journal import Level, Statement, script
from ..glossary import heading, meanings
from ..markup import render
from ..text import harmless, named, readable
from .digest import BARS, ROOM, Digest
from .findings import findings
from .kinds import AXIS_TITLES
from .style import SHADES

MOST_BYTES = 5_000_000
# The table may be wider than the screen, so its columns go by how much they matter.
_FIRST = ("size", "count", "support", "confidence", "lift", "value", "baseline_count")
_LAST = ("antecedent_count", "consequent_count", "leverage", "conviction")


@dataclass(frozen=True)
class Run:
    """How a result came about."""

    settings: Mapping[str, str]
    levels: Sequence[Level]
    notices: Sequence[str]
    statements: Sequence[Statement]
    # The statements with what must come before and after them.
    script: str


def page(digested: Callable[[int], AbstractContextManager[Digest]], run: Run) -> bytes:
    """`digested` gives a digest with room for so many rows."""
    room = ROOM
    while True:
        with digested(room) as digest:
            written = _page(digest, run).encode()
        # Long names and many measures leave room for fewer rows.
        if len(written) < MOST_BYTES or room < 100:
            return written
        room = min(room, digest.total) // 2


def _page(digest: Digest, run: Run) -> str:
    stages = [(stage, list(group)) for stage, group in groupby(run.statements, lambda s: s.stage)]
    result = _result(digest) | {
        "stages": [_highlighted(script(statements)) for _, statements in stages],
        "script": without_passwords(run.script),
    }
    return render(
        f"report/{digest.kind.template}.html",
        **result,
        packed=_packed(result),
        entries=digest.entries,
        findings=findings(digest),
        meanings=meanings(digest.name, digest.columns),
        order=_order(digest),
        best=digest.best,
        settings=run.settings,
        notices=[without_passwords(notice) for notice in run.notices],
        levels=run.levels,
        timings=[(stage, len(ran), sum(s.seconds or 0 for s in ran)) for stage, ran in stages],
        made=datetime.now().astimezone(),
    )


def _result(digest: Digest) -> dict[str, Any]:
    """What the page's scripts narrow and draw."""
    kind, numeric = digest.kind, list(digest.figures)
    textual = [name for name in digest.columns if name not in numeric]
    leading = (digest.sort, kind.strength, *kind.span, *_FIRST)
    numeric.sort(key=lambda name: (name not in leading, name in _LAST))
    return {
        "kind": digest.name,
        "total": digest.total,
        "columns": digest.columns,
        "by": ", ".join(digest.by),
        "segments": _segments(digest),
        "sides": [{"key": name, "heading": heading(name)} for name in kind.sides],
        "figures": [_figure(name) | {"leading": name in leading} for name in numeric],
        "strength": kind.strength,
        "side": kind.side,
        "span": kind.span,
        "axes": kind.axes,
        "beside": kind.beside,
        "shades": SHADES,
        "bars": BARS,
        "rows": [
            {
                "segment": entry.segment,
                "sides": entry.sides,
                "names": [harmless(named(entry.row[name])) for name in textual],
                "values": [_number(entry.row[name]) for name in numeric],
                "texts": [readable(name, entry.row[name]) for name in numeric],
            }
            for entry in digest.entries
        ],
        "frequencies": [
            {
                "segment": found.segment,
                "item": found.item,
                "count": found.count,
                "share": readable("support", found.support),
            }
            for found in digest.frequencies
        ],
    }


def _order(digest: Digest) -> str:
    """What the best rows are best by."""
    if digest.sort is None:
        return "name"
    name = "number of baskets" if digest.sort == "count" else digest.sort.replace("_", " ")
    return f"lowest {name}" if digest.ascending else name


def _segments(digest: Digest) -> list[dict[str, Any]]:
    """Those that the page mentions, the largest first."""
    names = [entry.segment for entry in digest.entries]
    names += [found.segment for found in digest.frequencies]
    largest = sorted(dict.fromkeys(names), key=lambda name: -digest.baskets.get(name, 0))
    return [{"name": name, "baskets": digest.baskets.get(name)} for name in largest if name]


def _figure(name: str) -> dict[str, Any]:
    return {
        "key": name,
        "heading": heading(name),
        "title": AXIS_TITLES.get(name),
        "percent": "%" in readable(name, 0.5),
        # Whether less is better, so that a bound is an upper one.
        "upper": name in ("p_value", "rank"),
    }


def _number(value: Any) -> float | str | None:
    """To the 15 digits of a spreadsheet. JSON has no infinity, but JavaScript reads it as text."""
    if value is None or math.isnan(value):
        return None
    return float(f"{value:.15g}") if math.isfinite(value) else json.dumps(value)


def _highlighted(sql: str) -> str:
    lexer, formatter = get_lexer_by_name("sql"), HtmlFormatter(nowrap=True)
    return str(highlight(without_passwords(sql), lexer, formatter))


def _packed(value: Any) -> str:
    """Small, and with nothing in it that a browser could take for markup."""
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
