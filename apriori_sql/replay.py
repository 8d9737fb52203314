"""What makes a saved script fit to be read and run again: its guide, and its guard."""

import re
import textwrap
from collections.abc import Mapping

from .engines.base import Engine
from .errors import without_passwords
from .statements import Relation, Select

_CHANGED = (
    "The data has changed since this script was saved. Run the command again, "
    "or write a script for any data with apriori-sql sql."
)


def pin(engine: Engine, rows: Relation, columns: list[str]) -> None:
    """Have the run's script stop, where it might be wrong, unless it finds these same rows."""
    if engine.journal.scripted and engine.journal.replays:
        guarded(engine, engine.dialect.step("script/fingerprint", rows=rows, columns=columns))


def guarded(engine: Engine, fingerprint: Select) -> str:
    """Ask for a `fingerprint`. The run's script will stop unless it gets the same."""
    dialect, found = engine.dialect, ""
    for (found,) in engine.fetch(fingerprint):
        guard = dialect.step(
            "script/unchanged",
            fingerprint=Select.verbatim(engine.complete(fingerprint)),
            expected=dialect.literal(found),
            message=dialect.literal(_CHANGED),
        )
        asked = engine.journal.statements[-1]
        asked.replay, asked.purpose = guard.sql, guard.purpose
    return found


def guided(script: str, question: str, settings: Mapping[str, str], prefix: str) -> str:
    """The script after a few lines that say what it does, and where."""
    options = ", ".join(f"{name} {text}" for name, text in settings.items() if name[:2] == "--")
    labels = re.findall(rf"(?m)^CREATE [A-Z ]*TABLE \S*{prefix}(\w+?)(?:_v\d+)? ", script)
    tables = dict.fromkeys(re.sub(r"_\d+$", "_K", label) for label in labels)
    lines = enumerate(script.split("\n"), 1)
    stages = [(s[1], n) for n, line in lines if (s := re.fullmatch(r"-- ==== ([^:]+).* =+", line))]

    def guide(offset: int) -> list[str]:
        starts = ", ".join(
            f"{stage} {line + offset}".replace(" ", "\xa0") for stage, line in stages
        )
        parts = [
            question,
            f"Options: {options}." * bool(options),
            f"Work tables, after {prefix}: {', '.join(tables)}." * bool(tables),
            f"Stages, by line: {starts}." * bool(stages),
        ]
        wrapper = textwrap.TextWrapper(98, "-- ", "--   ", break_on_hyphens=False)
        # A line break in an option must not end the comment, nor a backslash continue it.
        texts = (without_passwords(" ".join(part.splitlines())) for part in parts)
        # dbt fills in {{ ... }} in a comment too, and could not read one that is broken in two.
        texts = (re.sub(r"{{.*?}}", lambda m: m[0].replace(" ", "\xa0"), text) for text in texts)
        wrapped = (line for text in texts for line in wrapper.wrap(text))
        return [re.sub(r"\\$", r"\\ ", line).replace("\xa0", " ") for line in wrapped]

    # The guide's own length moves the lines that it names.
    length = 0
    while len(written := guide(length + 1)) > length:
        length = len(written)
    return "\n".join([*written, "", script])
