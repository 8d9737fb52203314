"""The charts, for the page and for Python. In `customdata`, each mark has its row's index."""

from collections.abc import Sequence
from math import log10
from typing import Any

from ...errors import unknown
from ..text import counted, readable
from .digest import BARS, Cell, Digest, Entry, Frequency
from .labels import label, paragraph, tooltip
from .network import network
from .style import MUTED, Figure, axis, colours, figure, strength

CHARTS = ("scatter", "network", "matrix", "items")


def check_name(name: str) -> None:
    if name not in CHARTS:
        raise unknown("chart", str(name), CHARTS)


def chart(name: str, digest: Digest) -> Any:
    """A chart as the page first shows it, as a Plotly figure."""
    from plotly.graph_objects import Figure as PlotlyFigure

    kind = digest.kind
    if name == "scatter":
        drawn = scatter(kind, digest.entries)
    elif name == "network":
        drawn = network(kind, digest.networks[0].entries if digest.networks else [])
    elif name == "matrix":
        drawn = matrix(kind, [cell for cell in digest.cells if cell.in_corner])
    else:
        drawn = items(digest.frequencies[:BARS])
    layout = drawn["layout"] | {"template": "none"}
    if name != "items" and digest.total > len(digest.entries):
        stated = f"From a selection of {len(digest.entries):,} of the {digest.total:,} {kind}"
        layout["title"] = {"text": stated, "font": {"size": 12, "color": MUTED}}
        layout["margin"] = layout["margin"] | {"t": 40}
        layout["height"] += 32
    return PlotlyFigure(drawn["data"], layout)


def scatter(kind: str, entries: Sequence[Entry]) -> Figure:
    y, colour = "confidence" if kind == "rules" else "size", strength(kind)
    # The strongest are drawn last, on top.
    entries = sorted(entries, key=lambda entry: entry.row[colour])
    supports = [entry.row["support"] for entry in entries]
    points = {
        "type": "scatter",
        "mode": "markers",
        "x": supports,
        "y": [entry.row[y] for entry in entries],
        "customdata": [entry.index for entry in entries],
        "hovertext": [tooltip(entry) for entry in entries],
        "marker": {
            "color": [entry.row[colour] for entry in entries],
            "coloraxis": "coloraxis",
            "size": 11 if len(entries) < 300 else 7,
            "line": {"width": 0.5, "color": "rgba(28, 43, 51, 0.35)"},
        },
    }
    if kind == "rules":
        upright = axis("Confidence: how often the rule holds", tickformat=".3~%")
    else:
        upright = axis("Items in the set", dtick=1)
    across = axis("Support: share of all baskets", tickformat=".3~%", nticks=7)
    shades = colours(colour)
    # Fixed scales, so that a point keeps its place and shade when the page narrows the rest.
    if entries:
        upright["range"] = _padded([entry.row[y] for entry in entries])
        across |= _scale(supports)
        shades |= {"cmin": entries[0].row[colour], "cmax": entries[-1].row[colour]}
    return figure([points], 400, xaxis=across, yaxis=upright, coloraxis=shades, dragmode="select")


def _scale(supports: list[float]) -> dict[str, Any]:
    """Supports crowd just above the threshold, so a wide range of them is drawn by logarithm."""
    spread = max(supports) / min(supports)
    if spread < 8:
        return {"range": _padded(supports)}
    steps = (1, 2, 3, 5) if spread < 50 else (1, 3)
    return {
        "type": "log",
        "range": _padded([log10(support) for support in supports]),
        "tickvals": [step / 10**power for power in range(10) for step in steps],
    }


def _padded(values: list[float]) -> list[float]:
    least, most = min(values), max(values)
    margin = (most - least or most) / 25
    return [least - margin, most + margin]


def matrix(kind: str, cells: Sequence[Cell]) -> Figure:
    colour, rules = strength(kind), kind == "rules"
    # Shortened names may be alike, so rows and columns go by rank, with names as aliases.
    columns = {f"x{cell.x_rank}": cell for cell in sorted(cells, key=lambda cell: cell.x_rank)}
    rows = {f"y{cell.y_rank}": cell for cell in cells}
    heatmap = {
        "type": "heatmap",
        "x": [f"x{cell.x_rank}" for cell in cells],
        "y": [f"y{cell.y_rank}" for cell in cells],
        "z": [cell.entry.row[colour] for cell in cells],
        "text": [readable(colour, cell.entry.row[colour]) for cell in cells],
        "customdata": [cell.entry.index for cell in cells],
        "hovertext": [tooltip(cell.entry) for cell in cells],
        "texttemplate": "%{text}",
        "textfont": {"size": 11},
        "hoverongaps": False,
        "coloraxis": "coloraxis",
        "xgap": 2,
        "ygap": 2,
    }
    names = {"type": "category", "fixedrange": True, "dtick": 1, "tickfont": {"size": 10}}
    return figure(
        [heatmap],
        150 + 40 * max(len(rows), 2),
        xaxis=axis(
            "Then also" if rules else "",
            side="top",
            tickangle=0,
            categoryarray=list(columns),
            labelalias={key: label(cell.x, 12, lines=4) for key, cell in columns.items()},
            **names,
        ),
        yaxis=axis(
            "If a basket holds" if rules else "",
            autorange="reversed",
            labelalias={
                key: label(cell.y, 32, cell.entry.segment, 3) for key, cell in rows.items()
            },
            **names,
        ),
        coloraxis=colours(colour),
    )


def items(frequencies: Sequence[Frequency]) -> Figure:
    places = [f"i{place}" for place in range(len(frequencies))]
    longest = max((found.count for found in frequencies), default=1)
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [found.count for found in frequencies],
        "y": places,
        "customdata": list(range(len(frequencies))),
        "hovertext": [
            f"<b>{paragraph(found.item)}</b><br>{counted(found.count, 'baskets')}"
            + ("" if found.segment is None else f"<br>{paragraph(found.segment)}")
            for found in frequencies
        ],
        "marker": {"color": "#b5dcdc"},
    }
    names = [
        f"<b>{readable('support', found.support)}</b>  "
        + label([found.item], 48 if found.segment is None else 54, found.segment)
        for found in frequencies
    ]
    return figure(
        [bars],
        400,
        xaxis=axis(
            "Baskets",
            tickformat=",~r",
            fixedrange=True,
            nticks=5,
            showgrid=False,
            range=[0, longest],
        ),
        # Names lie on their bars, which leaves both the full width of a phone.
        yaxis=axis(
            type="category",
            range=[BARS - 0.5, -0.5],
            dtick=1,
            labelalias=dict(zip(places, names, strict=True)),
            fixedrange=True,
            ticklabelposition="inside",
            ticklabeloverflow="allow",
            ticklabelstandoff=3,
            tickfont={"size": 11},
            showgrid=False,
        ),
        bargap=0.15,
    )
