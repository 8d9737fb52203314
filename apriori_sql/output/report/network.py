"""The network as a Plotly figure: a dot for each rule or itemset, tied to its items."""

from collections.abc import Sequence
from math import sqrt
from typing import Any

from rich.cells import cell_len

from .arranging import arranged, script_rows
from .digest import Entry
from .kinds import Kind
from .labels import escaped, fitted, paragraph, tooltip
from .style import INK, Figure, colours, figure

# Names keep their size in pixels, so the figure has a fixed one too.
_WIDTH = 900
_MARGIN, _KEY_WIDTH = 12, 90


def network(kind: Kind, entries: Sequence[Entry]) -> Figure:
    graph = arranged("graphOf", script_rows(entries), _WIDTH)
    names = {item: fitted(item, 20, 3) for item in graph["items"]}
    sizes = [(max(map(_pixels, lines)) + 12, 14.5 * len(lines) + 10) for lines in names.values()]
    layout = arranged("layoutOf", graph, sizes, _WIDTH)
    drawn = [entries[row["index"]] for row in graph["rows"]]
    most = max((entry.row["count"] for entry in drawn), default=1)
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": [dot["x"] for dot in layout["dots"]],
        "y": [dot["y"] for dot in layout["dots"]],
        "hovertext": [tooltip(entry) for entry in drawn],
        "marker": {
            "size": [10 + 12 * sqrt(entry.row["count"] / most) for entry in drawn],
            "color": [entry.row[kind.strength] for entry in drawn],
            "coloraxis": "coloraxis",
            "opacity": 1,
            "line": {"width": 1, "color": "rgba(28, 43, 51, 0.45)"},
        },
    }
    tags = [
        {
            "x": box["x"],
            "y": box["y"],
            "name": item,
            "text": "<br>".join(map(escaped, lines)),
            "hovertext": paragraph(item),
            "showarrow": False,
            "borderpad": 3,
            "bgcolor": "#eef4f6",
            "bordercolor": "#c5d5db",
            "font": {"size": 11, "color": INK},
        }
        for (item, lines), box in zip(names.items(), layout["items"], strict=True)
    ]
    height = max(layout["height"], 200)
    return figure(
        [_links(layout["links"]), dots],
        height + 2 * _MARGIN + 16,
        width=_WIDTH + 2 * _MARGIN + _KEY_WIDTH,
        xaxis={"visible": False, "range": [-_MARGIN, _WIDTH + _MARGIN]},
        yaxis={"visible": False, "range": [height + _MARGIN, -_MARGIN]},
        annotations=tags,
        coloraxis=colours(kind.strength),
    )


def _links(links: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "x": [x for link in links for x in (*link["x"], None)],
        "y": [y for link in links for y in (*link["y"], None)],
        "hoverinfo": "skip",
        "line": {"color": "#9fb0ba", "width": 1.2},
        "marker": {
            "symbol": "arrow",
            "angleref": "previous",
            "size": [size for link in links for size in (0, 9 * link["arrow"], 0)],
            "color": "#6f8490",
            "opacity": 1,
            "line": {"width": 0},
        },
    }


def _pixels(line: str) -> float:
    """About how wide the line is drawn. Capitals are wider."""
    return (
        6.2 * cell_len(line) + 1.6 * sum(map(str.isupper, line)) + 3 * sum(map(line.count, "MWmw"))
    )
