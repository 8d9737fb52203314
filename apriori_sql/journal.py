"""The record of a run: its statements, levels and notices."""

import logging
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

# A step builds something, a probe asks the database a question, a result delivers the rows.
Role = Literal["step", "probe", "result"]


@dataclass(eq=False)
class Statement:
    sql: str
    purpose: str
    role: Role
    stage: str
    rows: int | None = None
    seconds: float | None = None


@dataclass
class Level:
    """One pass of Apriori. `names` lists its itemsets by fate, when traced and few."""

    size: int
    joined: int
    pruned: int
    counted: int
    frequent: int
    seconds: float
    names: dict[str, list[tuple[list[Any], int | None]]] = field(default_factory=dict, repr=False)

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
    parts, stage = [], ""
    for statement in statements:
        if statement.stage and statement.stage != stage:
            stage = statement.stage
            parts.append(f"-- ==== {stage} ".ljust(80, "="))
        facts = []
        if statement.rows is not None:
            facts.append(f"{statement.rows:,} row{'s' * (statement.rows != 1)}")
        if statement.seconds is not None and (
            statement.rows is not None or statement.role == "probe"
        ):
            facts.append(f"{statement.seconds * 1000:,.1f} ms")
        notes = [statement.purpose, f"({', '.join(facts)})" if facts else ""]
        sql = f"{statement.sql};"
        if statement.role == "probe":
            sql = _comment(f"The driver asked:\n{sql}", "--   ")
        parts.append("\n".join([*(_comment(note) for note in notes if note), sql]))
    return "\n\n".join(parts) + "\n"


def _comment(text: str, mark: str = "-- ") -> str:
    # A trailing backslash would continue a comment in Spark.
    return "\n".join(re.sub(r"\\$", r"\\ ", mark + line) for line in text.splitlines())
