"""`profile`: what the baskets are like, and which support to mine them at."""

from contextlib import closing
from typing import TYPE_CHECKING, Any

from ..journal import Journal
from ..options import FILES, SOURCE, Options, options_of

if TYPE_CHECKING:
    from .findings import Profile

ACCEPTED = (
    *(option.name for option in options_of(SOURCE, FILES)),
    *("exclude", "taxonomy", "roll_up", "memory_limit", "threads", "work_schema", "pull"),
)


def profile(source: Any, **options: Any) -> "Profile":
    """Describe the baskets of a source. Keywords mirror the command's options.

    Print the result, or read its fields. It holds no connection, so there is nothing to close.
    """
    from ..sources.opening import open_source
    from .survey import survey

    given = Options().updated(options).only(*ACCEPTED)
    opened = open_source(source, given, Journal())
    with closing(opened.engine), opened.engine.working():
        return survey(opened, given)
