"""The one check of what was read from a file or frame, whatever its format and layout."""

import shlex
from collections.abc import Sequence

from ..errors import InputError
from ..ingest.raw import question
from ..ingest.vocabulary import TOTAL
from ..options import Reading
from ..statements import union
from .transactions import Transactions

# As programs write them. NONE and Na may be products.
PLACEHOLDERS = (
    *("NA", "N/A", "n/a", "#N/A", "<NA>", "nan", "NaN", "NaT"),
    *("NULL", "null", "None", "\\N", "(blank)", "?", "-"),
)
# Misread items show in the first lines. Missing tids are often sorted last.
CHECKED_LINES = 200_000
_FAULTS = {
    "list": "Items such as {} look like lists that were split wrongly. Put each list in one "
    "cell, in brackets, and name it with --layout basket --item COLUMN",
    "number": "{} is also written without its decimals. Write both in one way",
}


def check_outcome(lines: Transactions, baskets: int, options: Reading) -> None:
    """Ask about items and tids that are more likely misread than real."""
    engine, dialect = lines.engine, lines.engine.dialect
    first = dialect.select(lines.rows, limit=CHECKED_LINES)
    placeholders = dialect.literals(PLACEHOLDERS)
    suspects = []
    for name in (column.name for column in engine.columns(first) if column.kind == "text"):
        probes = [dialect.step("layouts/twice", name=name, lines=first)]
        if name == "item":
            bound = {"placeholders": placeholders, "total": dialect.literal(TOTAL)}
            probes.append(dialect.step("layouts/suspects", lines=first, baskets=baskets, **bound))
        elif name in lines.tid:
            stands_in = f"{name} IN ({placeholders})"
            probes.append(dialect.select(lines.rows, f"DISTINCT 'tid', {name}", stands_in))
        else:
            continue
        suspects += engine.fetch(union(probes))
    suspects = [(kind, text) for kind, text in suspects if text not in options.keep]
    suspects = [(k, text) for k, text in suspects if k == "tid" or text not in options.exclude]
    keep = _repeated("--keep", [text for _, text in suspects])
    for kind, text in suspects:
        if kind in _FAULTS:
            raise InputError(f"{_FAULTS[kind].format(text[:80])}. If all is right, give {keep}.")
    if suspects:
        kind, text = suspects[0]
        what = "a total" if kind == "total" else "a missing value"
        raise question(
            f"{text} is {'a tid' if kind == 'tid' else 'a top item'}, and may stand for {what}.",
            {
                _repeated("--missing", [text for _, text in suspects]): "to read it as empty",
                keep: "if it is real",
            },
        )


def _repeated(option: str, texts: Sequence[str]) -> str:
    return " ".join(f"{option} {shlex.quote(text)}" for text in dict.fromkeys(texts))
