"""The report: one page that needs nothing but a browser."""

import base64
import gzip
import json
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import groupby
from typing import Any

from plotly.offline import get_plotlyjs
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from ...journal import Level, Statement, script
from ..glossary import meanings
from ..markup import render
from ..text import figures, readable, without_passwords
from . import charts
from .digest import BARS, MATRIX_HEIGHT, MATRIX_WIDTH, ROOM, Digest, Entry
from .labels import shortened
from .network import network

MOST_BYTES = 5_000_000
FINDINGS = 6
# The table may be wider than the screen, so its columns go by how much they matter.
_FIRST = ("size", "count", "support", "confidence", "lift", "value")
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
    data = _views(digest) | {
        "stages": [_highlighted(script(statements)) for _, statements in stages],
        "script": without_passwords(run.script),
    }
    return render(
        "report.html",
        digest=digest,
        kind=digest.kind,
        findings=_findings(digest),
        shortened=shortened,
        segments=data["segments"],
        figures=data["columns"],
        meanings=meanings(digest.kind, digest.columns),
        settings={name: without_passwords(text) for name, text in run.settings.items()},
        notices=[without_passwords(notice) for notice in run.notices],
        sort=digest.sort,
        levels=run.levels,
        stages=[(stage, len(ran), sum(s.seconds or 0 for s in ran)) for stage, ran in stages],
        made=datetime.now().astimezone(),
        data=_packed(json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))),
        plotly=_plotly(),
    )


def _findings(digest: Digest) -> list[Entry]:
    """The rows to tell in words. Six ways to one consequent would say less than six to six."""
    best = digest.networks[0].distinct if digest.networks else digest.entries[:FINDINGS]
    first = {tuple(entry.sides[-1]): entry for entry in reversed(best)}.values()
    varied = sorted(best, key=lambda entry: entry not in first)
    return sorted(varied[:FINDINGS], key=lambda entry: entry.index)


def _views(digest: Digest) -> dict[str, Any]:
    """What report.js draws and narrows."""
    kind, entries, columns = digest.kind, digest.entries, figures(digest.columns)
    columns.sort(key=lambda name: (name != digest.sort and name not in _FIRST, name in _LAST))
    segments = [found.segment for found in digest.frequencies] + [e.segment for e in entries]
    return {
        "kind": kind,
        "total": digest.total,
        "columns": columns,
        # The largest first.
        "segments": [segment for segment in dict.fromkeys(segments) if segment is not None],
        "rows": [
            {
                "segment": entry.segment,
                "sides": entry.sides,
                "values": [_number(entry.row[name]) for name in columns],
                "texts": [readable(name, entry.row[name]) for name in columns],
            }
            for entry in entries
        ],
        "frequencies": [[found.segment, found.item] for found in digest.frequencies],
        "room": {"bars": BARS, "width": MATRIX_WIDTH, "height": MATRIX_HEIGHT},
        "scatter": charts.scatter(kind, entries),
        "items": charts.items(digest.frequencies),
        "matrix": charts.matrix(kind, digest.cells),
        "networks": [
            {"segment": of.segment, "focus": of.focus} | network(kind, of.entries)
            for of in digest.networks
            # Without segments, the one segment's network is the first over again.
            if of is digest.networks[0] or (of.segment, of.focus) != (None, None)
        ],
    }


def _number(value: Any) -> float | None:
    """For sorting and filtering. JSON has no infinity."""
    if value is None or math.isnan(value):
        return None
    return max(-1e308, min(float(f"{value:.12g}"), 1e308))


def _highlighted(sql: str) -> str:
    lexer, formatter = get_lexer_by_name("sql"), HtmlFormatter(nowrap=True)
    return str(highlight(without_passwords(sql), lexer, formatter))


@cache
def _plotly() -> str:
    return _packed(get_plotlyjs())


def _packed(text: str) -> str:
    """Small, and with nothing in it that a browser could take for markup."""
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
