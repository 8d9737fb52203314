"""The templates. Whatever they are given is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from .text import counted, harmless, named, readable

_TEMPLATES = Environment(
    loader=PackageLoader("apriori_sql.output"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(readable=readable, counted=counted)
_TEMPLATES.filters["named"] = lambda value: harmless(named(value))


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)
