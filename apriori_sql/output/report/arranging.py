"""The page's own script, run here so that a chart from Python is arranged as on the page."""

import json
from collections.abc import Sequence
from typing import Any

import quickjs

from ..markup import render
from .digest import Entry


def arranged(function: str, *arguments: Any) -> Any:
    """What a function of arrange.js gives."""
    script = quickjs.Context()
    script.eval(render("report/scripts/arrange.js"))
    return json.loads(script.eval(f"JSON.stringify({function}(...{json.dumps(arguments)}))"))


def script_rows(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    return [{"index": e.index, "segment": e.segment, "sides": e.sides} for e in entries]
