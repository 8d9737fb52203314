"""The record of a run: its statements, levels and notices."""

import logging
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .errors import without_passwords

# A step builds something, a probe asks the database a question, a result delivers the rows.
type Role = Literal["step", "probe", "result"]


@dataclass(eq=False)
class Statement:
    sql: str
    purpose: str
    role: Role
    stage: str
    rows: int | None = None
    seconds: float | None = None
    # For a probe that a script must repeat: it stops unless it gets the same answer.
    replay: str | None = None


class Candidate(NamedTuple):
    items: list[Any]
    frequent: bool
    # None if it fell short among many baskets.
    baskets: int | None
    # If it was pruned: the items without one of which it is not frequent.
    infrequent_without: list[Any] | None = None

    @property
    def infrequent_subset(self) -> list[Any]:
        return [item for item in self.items if [item] != (self.infrequent_without or [])[:1]]


@dataclass
class Level:
    """One pass of Apriori. `names` lists its candidates, when traced and few."""

    size: int
    joined: int
    pruned: int
    counted: int
    frequent: int
    seconds: float
    names: list[Candidate] = field(default_factory=list, repr=False)

    @property
    def stage(self) -> str:
        return f"Level {self.size}"


@dataclass
class Journal:
    on_notice: Callable[[str], None] = logging.getLogger("apriori_sql").warning
    on_remark: Callable[[str], None] = logging.getLogger("apriori_sql").info
    on_progress: Callable[[str], None] = logging.getLogger("apriori_sql").debug
    statements: list[Statement] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    stage: str = "Read the source"
    # False if no script will be asked for.
    scripted: bool = True
    # False once a statement reads something that will not outlive the run.
    replays: bool = True

    def notice(self, text: str) -> None:
        """Tell the user something that bears on the result, once."""
        if text not in self.notices:
            self.notices.append(text)
            self.on_notice(text)

    def begin(self, stage: str, detail: str = "") -> None:
        self.stage = stage
        self.on_progress(f"{stage}: {detail}" if detail else stage)


NO_REPLAY = (
    "The script reads a temporary copy of the input, so it will not replay. "
    "For one that does, `load` the input into a database and mine it there."
)


def script(statements: Iterable[Statement]) -> str:
    """Statements as a script. Probes are commented out, so that it prints only the result."""
    text, stage, explained = "", "", set[str]()
    for statement in statements:
        sql, notes = f"{statement.replay or statement.sql};", statement.purpose.splitlines()
        gap = "\n" * bool(notes or "\n" in sql)
        if statement.stage and statement.stage != stage:
            stage, gap = statement.stage, ""
            again = ": as level 3" if re.fullmatch(r"Level (?![123]$)\d+", stage) else ""
            text += "\n" + f"-- ==== {stage}{again} ".ljust(80, "=") + "\n"
        if stage.startswith(("Level", "All levels", "Rules")):
            # Steps that repeat are explained once.
            notes = [note for note in notes if note not in explained]
            sql = re.sub(r"(?m)^ +-- (.*)\n", lambda m: m[0] * (m[1] not in explained), sql)
            explained.update(notes, re.findall(r"(?m)^ +-- (.*)", sql))
        facts = []
        if statement.rows is not None:
            facts.append(f"{statement.rows:,} row{'s' * (statement.rows != 1)}")
        if statement.seconds is not None and (facts or statement.role == "probe"):
            facts.append(f"{statement.seconds * 1000:,.1f} ms")
        notes += [f"({', '.join(facts)})"] * bool(facts)
        if statement.role == "probe" and not statement.replay:
            sql = _comment(f"The driver asked:\n{sql}", "--   ")
        text += gap + "".join(f"{line}\n" for line in (*map(_comment, notes), sql))
    return without_passwords(text.lstrip("\n"))


def _comment(text: str, mark: str = "-- ") -> str:
    # A trailing backslash would continue a comment in Spark.
    return "\n".join(re.sub(r"\\$", r"\\ ", mark + line) for line in text.splitlines())
