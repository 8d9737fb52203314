"""What the charts have in common."""

from typing import Any

# A Plotly figure in plain data: `data` and `layout`.
type Figure = dict[str, Any]

INK, MUTED, GRID = "#1c2b33", "#5b6b75", "#e8edf0"
FONT = '-apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif'
# Darker is stronger, also in grey and to the colour-blind.
SHADES = ("#f3d9a0", "#a9d6ae", "#58b7b4", "#246b94", "#232f66")


def figure(data: list[dict[str, Any]], height: float, **layout: Any) -> Figure:
    common = {
        "height": height,
        "font": {"family": FONT, "size": 12, "color": INK},
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "showlegend": False,
        "hovermode": "closest",
        "template": "none",
        "hoverlabel": {
            "align": "left",
            "bgcolor": "white",
            "bordercolor": MUTED,
            "font": {"color": INK},
        },
    }
    return {
        "data": [trace | {"hoverinfo": trace.get("hoverinfo", "text")} for trace in data],
        "layout": common | layout,
    }


def axis(title: str = "", **more: Any) -> dict[str, Any]:
    heading = {"text": title, "font": {"size": 12, "color": MUTED}, "standoff": 10}
    return {"title": heading, "automargin": True, "gridcolor": GRID, "zeroline": False} | more


def colours(measure: str) -> dict[str, Any]:
    """A colour axis with its key."""
    return {
        "colorscale": [[place / (len(SHADES) - 1), shade] for place, shade in enumerate(SHADES)],
        "colorbar": {
            "title": {"text": measure.capitalize(), "font": {"size": 12, "color": MUTED}},
            "tickformat": ".3~%" if measure == "support" else ",.4~r",
            "thickness": 10,
            "outlinewidth": 0,
            "lenmode": "pixels",
            "len": 170,
            "y": 1,
            "yanchor": "top",
        },
    }
