"""Opens the source for a Python call, and hands it over with the rows."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Self

from ..journal import Journal
from ..options import Options
from ..output.files import draft
from ..rows import Rows
from ..sources.opening import open_source
from ..sources.source import Source


class Applied(Rows):
    """Rows that keep their work tables until `close`."""

    _resources: ExitStack

    @property
    def notices(self) -> list[str]:
        return self._engine.journal.notices

    def close(self) -> None:
        self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def applied(
    given: Any, rules: Any, options: Options, apply: Callable[[Source, Any], Applied]
) -> Applied:
    with ExitStack() as stack:
        if isinstance(rules, Rows):
            # They may be on another engine, and Parquet keeps their types on the way.
            path = stack.enter_context(draft("rules.parquet"))
            rules.save(path)
            rules = path
        source = open_source(given, options, Journal())
        stack.callback(source.engine.close)
        source.rules = rules
        with source.engine.working():
            rows = apply(source, rules)
        rows._again = lambda: apply(source, rules)
        rows._resources = stack.pop_all()
    return rows
