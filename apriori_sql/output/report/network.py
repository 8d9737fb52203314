"""The network: a dot for each rule or itemset, tied to its items. Graphviz places them."""

from collections.abc import Sequence
from math import sqrt
from typing import Any

import pygraphviz
from rich.cells import cell_len

from .digest import Entry
from .labels import escaped, fitted, paragraph, tooltip
from .style import INK, Figure, colours, figure, strength

_LINK = "#9fb0ba"
# Graphviz measures in inches of 72 points, and a point is drawn as a pixel.
_INCH = 72
_MARGIN = 12
# Graphviz fills a square and a page is wide, so it lays out narrower boxes than are drawn.
_STRETCH = 1.4
# What a laptop shows at once.
_MOST_WIDTH, _MOST_HEIGHT = 1040, 760
_KEY_WIDTH = 90

Point = tuple[float, float]


def network(kind: str, entries: Sequence[Entry]) -> Figure:
    """As many of the entries as fit. At `layout.meta.width` or wider, no names overlap."""
    names = {item: fitted(item, 20, 3) for e in entries for side in e.sides for item in side}
    entries, at, (width, height) = _fitting(entries, names)
    colour = strength(kind)
    # The rules drawn are all strong, so the palest shade is kept for no association.
    shades = [1 if kind == "rules" else 0, *(entry.row[colour] for entry in entries)]
    most = max((entry.row["count"] for entry in entries), default=1)
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": [at[entry.index][0] for entry in entries],
        "y": [at[entry.index][1] for entry in entries],
        "customdata": [entry.index for entry in entries],
        "hovertext": [tooltip(entry) for entry in entries],
        "marker": {
            "size": [round(8 + 16 * sqrt(entry.row["count"] / most)) for entry in entries],
            "color": [entry.row[colour] for entry in entries],
            "coloraxis": "coloraxis",
            "opacity": 1,
            "line": {"width": 1, "color": "rgba(28, 43, 51, 0.45)"},
        },
    }
    tags = [
        {
            "x": at[item][0],
            "y": at[item][1],
            "name": item,
            "text": "<br>".join(map(escaped, lines)),
            "hovertext": paragraph(item),
            "showarrow": False,
            "borderpad": 3,
            "bgcolor": "#eef4f6",
            "bordercolor": "#c5d5db",
            "font": {"size": 11, "color": INK},
        }
        for item, lines in names.items()
        if item in at
    ]
    spare = max(220 - height, 0) / 2 + _MARGIN
    # A small network is not stretched across a wide page.
    aside = max(560 - width, 0) / 2 + _MARGIN
    return figure(
        [*(_links(entry, at) for entry in entries), dots],
        height + 2 * spare + 16,
        xaxis={"visible": False, "fixedrange": True, "range": [-aside, width + aside]},
        yaxis={"visible": False, "fixedrange": True, "range": [-spare, height + spare]},
        annotations=tags,
        coloraxis=colours(colour) | {"cmin": min(shades), "cmax": max(shades)},
        meta={"width": width + 2 * aside + _KEY_WIDTH},
    )


def _ties(entry: Entry) -> list[tuple[str | int, str | int]]:
    """From the antecedent's items to the dot, and from the dot to the consequent's."""
    first, *rest = entry.sides
    inward: list[tuple[str | int, str | int]] = [(item, entry.index) for item in first]
    return inward + [(entry.index, item) for side in rest for item in side]


def _links(entry: Entry, at: dict[str | int, Point]) -> dict[str, Any]:
    x: list[float | None] = []
    y: list[float | None] = []
    for start, end in _ties(entry):
        # The arrowhead sits near the dot, clear of the item's name.
        along = 0.4 if start == entry.index else 0.7
        for axis, a, b in zip((x, y), at[start], at[end], strict=True):
            axis += [a, round(a + (b - a) * along, 1), b, None]
    return {
        "type": "scatter",
        "mode": "lines+markers" if len(entry.sides) == 2 else "lines",
        "x": x,
        "y": y,
        "meta": entry.index,
        "hoverinfo": "skip",
        "line": {"color": _LINK, "width": 1.2},
        "marker": {
            "symbol": "arrow",
            "angleref": "previous",
            "size": [0, 9, 0, 0] * (len(x) // 4),
            "color": "#6f8490",
            "opacity": 1,
            "line": {"width": 0},
        },
    }


def _fitting(
    entries: Sequence[Entry], names: dict[str, list[str]]
) -> tuple[Sequence[Entry], dict[str | int, Point], Point]:
    while True:
        at, (width, height) = _layout(entries, names)
        if (width <= _MOST_WIDTH and height <= _MOST_HEIGHT) or len(entries) <= 2:
            return entries, at, (width, height)
        entries = entries[: len(entries) * 7 // 8]


def _pixels(line: str) -> float:
    """About how wide the line is drawn. Capitals are wider."""
    return (
        6.2 * cell_len(line) + 1.6 * sum(map(str.isupper, line)) + 3 * sum(map(line.count, "MWmw"))
    )


def _layout(
    entries: Sequence[Entry], names: dict[str, list[str]]
) -> tuple[dict[str | int, Point], Point]:
    """Where each item and entry goes, and the size of it all."""
    if not entries:
        return {}, (0, 0)
    sizes: dict[str | int, Point] = {entry.index: (26, 24) for entry in entries}
    for item in dict.fromkeys(item for entry in entries for side in entry.sides for item in side):
        lines = names[item]
        sizes[item] = (max(map(_pixels, lines)) + 12, 14.5 * len(lines) + 10)
    # Graphviz sees numbered boxes, never a name.
    number = {node: place for place, node in enumerate(sizes)}
    graph = pygraphviz.AGraph(overlap="vpsc", sep="+6,8", pack="6", splines="none", start="1")
    graph.node_attr.update(shape="box", label="", fixedsize="true")
    graph.edge_attr.update(len="0.8")
    for node, (width, height) in sizes.items():
        graph.add_node(number[node], width=width / _STRETCH / _INCH, height=height / _INCH)
    for entry in entries:
        graph.add_edges_from((number[start], number[end]) for start, end in _ties(entry))
    graph.layout("neato")
    left, bottom, right, top = map(float, graph.graph_attr["bb"].split(","))
    at: dict[str | int, Point] = {}
    for node, place in number.items():
        x, y = map(float, graph.get_node(place).attr["pos"].split(","))
        at[node] = round((x - left) * _STRETCH), round(y - bottom)
    return at, (round((right - left) * _STRETCH), round(top - bottom))
