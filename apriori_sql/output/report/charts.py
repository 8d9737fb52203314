"""The report's pictures as Plotly figures, for `Rows.chart`."""

from collections.abc import Sequence
from typing import Any

lazy import plotly.graph_objects

from ...errors import InputError, unknown
from ..text import counted, readable
from .arranging import arranged, script_rows
from .digest import BARS, Digest, Entry, Frequency
from .kinds import AXIS_TITLES, Kind
from .labels import label, paragraph, tooltip
from .network import network
from .style import MUTED, Figure, axis, colours, figure

CHARTS = ("scatter", "network", "matrix", "items")
_MATRIX_COLUMNS = 12


def check_name(name: str) -> None:
    if name not in CHARTS:
        raise unknown("chart", str(name), CHARTS)


def chart(name: str, digest: Digest) -> Any:
    if not digest.kind.axes:
        raise InputError(
            f"Charts are of rules and itemsets. For {digest.name}, save an .html file."
        )
    if name == "items":
        return plotly.graph_objects.Figure(_items(digest.frequencies[:BARS]))
    draw = {"scatter": _scatter, "network": network, "matrix": _matrix}[name]
    drawn = draw(digest.kind, digest.entries)
    if digest.total > (shown := len(digest.entries)):
        stated = f"From a selection of {shown:,} of the {digest.total:,} {digest.name}"
        layout = drawn["layout"]
        layout["title"] = {"text": stated, "font": {"size": 12, "color": MUTED}}
        layout["margin"]["t"] += 32
        layout["height"] += 32
    return plotly.graph_objects.Figure(drawn)


def _scatter(kind: Kind, entries: Sequence[Entry]) -> Figure:
    # The strongest are drawn last, on top.
    entries = sorted(entries, key=lambda entry: entry.row[kind.strength])
    x, y = ([entry.row[name] for entry in entries] for name in kind.axes)
    points = {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "hovertext": [tooltip(entry) for entry in entries],
        "marker": {
            "color": [entry.row[kind.strength] for entry in entries],
            "coloraxis": "coloraxis",
            "size": 11 if len(entries) < 300 else 7,
            "line": {"width": 0.5, "color": "rgba(28, 43, 51, 0.35)"},
        },
    }
    across, up = (
        axis(AXIS_TITLES[name], **{"dtick": 1} if name == "size" else {"tickformat": ".3~%"})
        for name in kind.axes
    )
    # Supports crowd just above the threshold, so a wide range of them is drawn by logarithm.
    if x and max(x) >= 8 * min(x):
        across |= {"type": "log", "dtick": "D2"}
    return figure([points], 400, xaxis=across, yaxis=up, coloraxis=colours(kind.strength))


def _matrix(kind: Kind, entries: Sequence[Entry]) -> Figure:
    corner = arranged("matrixOf", script_rows(entries), _MATRIX_COLUMNS)
    cells = [
        (x, y, entries[row["index"]])
        for y, line in enumerate(corner["lines"])
        for x, row in enumerate(line["rows"])
        if row
    ]
    strengths = [entry.row[kind.strength] for *_, entry in cells]
    heatmap = {
        "type": "heatmap",
        "x": [x for x, _, _ in cells],
        "y": [y for _, y, _ in cells],
        "z": strengths,
        "text": [readable(kind.strength, value) for value in strengths],
        "hovertext": [tooltip(entry) for *_, entry in cells],
        "texttemplate": "%{text}",
        "textfont": {"size": 11},
        "hoverongaps": False,
        "coloraxis": "coloraxis",
        "xgap": 2,
        "ygap": 2,
    }
    columns = [label(items, 12, lines=4) for items in corner["columns"]]
    lines = [label(line["items"], 32, line["segment"], 3) for line in corner["lines"]]
    left, above = ("If a basket holds", "Then also") if len(kind.sides) == 2 else ("", "")
    return figure(
        [heatmap],
        150 + 40 * max(len(lines), 2),
        xaxis=axis(above, side="top", tickangle=0, **_ticks(columns)),
        yaxis=axis(left, autorange="reversed", **_ticks(lines)),
        coloraxis=colours(kind.strength),
    )


def _items(frequencies: Sequence[Frequency]) -> Figure:
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [found.count for found in frequencies],
        "hovertext": [
            f"<b>{paragraph(found.item)}</b><br>{counted(found.count, 'baskets')}"
            f" ({readable('support', found.support)})"
            for found in frequencies
        ],
        "marker": {"color": "#58b7b4"},
    }
    names = [label([found.item], 54, found.segment) for found in frequencies]
    return figure(
        [bars],
        400,
        xaxis=axis("Baskets", tickformat=",~r"),
        yaxis=axis(autorange="reversed", **_ticks(names)),
    )


def _ticks(names: list[str]) -> dict[str, Any]:
    """Shortened names may be alike, so marks go by number, and names are only their labels."""
    places = list(range(len(names)))
    return {"tickvals": places, "ticktext": names, "tickfont": {"size": 10}, "showgrid": False}
