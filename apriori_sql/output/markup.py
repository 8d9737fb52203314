"""The templates. Whatever they are given is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich.cells import cell_len, chop_cells

from .text import counted, harmless, named, readable


def shortened(text: str, width: int) -> str:
    """Long names tend to differ at their ends, so the middle goes."""
    if cell_len(text) <= width:
        return text
    start = chop_cells(text[:width], width * 2 // 3)[0]
    end = chop_cells(text[: -width - 1 : -1], width // 3 - 1)[0][::-1]
    return f"{start.rstrip()}…{end.lstrip()}"


_TEMPLATES = Environment(
    loader=PackageLoader("apriori_sql.output"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(readable=readable, counted=counted)
_TEMPLATES.filters.update(named=lambda value: harmless(named(value)), shortened=shortened)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)
