"""The one check of what was read from a file or frame, whatever its format and layout."""

import shlex
from collections.abc import Sequence
from functools import partial

from ..errors import InputError
from ..ingest.raw import question
from ..ingest.vocabulary import SUBTOTAL, TOTAL
from ..options import Reading
from ..statements import union
from .layout import Layout
from .transactions import Transactions

# As programs write them. NONE and Na may be products.
PLACEHOLDERS = (
    *("NA", "N/A", "n/a", "#N/A", "<NA>", "nan", "NaN", "NaT"),
    *("NULL", "null", "None", "\\N", "(blank)", "?", "-"),
)
# Misread items show in the first lines. Missing tids are often sorted last.
CHECKED_LINES = 200_000
_SUMMARY = f"{TOTAL}|{SUBTOTAL}|average|mean|median|count|share|percent(age)?|units?"
_FAULTS = {
    "list": "Items such as {} look like lists that were split wrongly. Put each list in one "
    "cell, in brackets, and name it with --layout basket --item COLUMN",
    "number": "{} is also written without its decimals. Write both in one way",
    "comment": "{} looks like a comment. Remove its line, or start that with '# '",
}
_DOUBTS = {
    "placeholder": "is a top item, and may stand for a missing value",
    "total": "is an item, and may stand for a total",
    "tid": "is a tid, and may stand for a missing value",
    "label": "is a tid, and may be the label of totals or units",
}


def check_outcome(
    lines: Transactions, baskets: int, options: Reading, layout: Layout | None
) -> None:
    """Ask about items and tids that are more likely misread than real. --query has no layout."""
    engine, dialect = lines.engine, lines.engine.dialect
    first = dialect.select(lines.rows, limit=CHECKED_LINES)
    step = partial(dialect.step, placeholders=dialect.literals(PLACEHOLDERS))
    ragged = bool(layout and not layout.items and "#" not in options.keep)
    pivot = bool(layout and layout.name == "onehot")
    suspects = []
    for name in (column.name for column in engine.columns(first) if column.kind == "text"):
        if name == "item":
            bound = {"total": dialect.literal(TOTAL), "ragged": str(ragged)}
            probe = step("layouts/suspects", lines=first, baskets=baskets, **bound)
        elif name in lines.tid:
            summary = dialect.literal(_SUMMARY)
            probe = step(
                "layouts/labels", name=name, lines=lines.rows, summary=summary, pivot=pivot
            )
        else:
            continue
        twice = dialect.step("layouts/twice", name=name, lines=first)
        suspects += engine.fetch(union([twice, probe]))
    suspects = [
        (kind, text)
        for kind, text in suspects
        if text not in options.keep and (kind in ("tid", "label") or text not in options.exclude)
    ]
    texts = [text for _, text in suspects][:20]
    for kind, text in suspects:
        if kind in _FAULTS:
            keep = _repeated("--keep", texts)
            raise InputError(f"{_FAULTS[kind].format(text[:80])}. If all is right, give {keep}.")
    if suspects:
        raise doubt(suspects[0][0], texts)


def doubt(kind: str, texts: Sequence[str]) -> InputError:
    return question(
        f"{texts[0]} {_DOUBTS[kind]}.",
        {
            _repeated("--missing", texts): "to read it as empty",
            _repeated("--keep", texts): "if it is real",
        },
    )


def _repeated(option: str, texts: Sequence[str]) -> str:
    return " ".join(f"{option} {shlex.quote(text)}" for text in dict.fromkeys(texts))
