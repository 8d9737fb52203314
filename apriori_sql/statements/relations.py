"""What a step reads from: a stored table, or a SELECT that is written in place."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

# Stands for a line break inside users' text, which indenting must not touch.
KEPT_BREAK = "\0"
# A nested SELECT of so few characters stays on one line.
SHORT = 90


@dataclass(frozen=True)
class Table:
    name: str
    # Known once the rows are stored.
    rows: int | None = None


@dataclass(frozen=True)
class Select:
    text: str
    purpose: str = ""

    @classmethod
    def verbatim(cls, sql: str, purpose: str = "") -> Select:
        return cls(sql.replace("\n", KEPT_BREAK), purpose)

    @property
    def sql(self) -> str:
        return self.text.replace(KEPT_BREAK, "\n")


type Relation = Table | Select

type Kind = Literal["text", "integer", "number", "boolean", "array", "other"]


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    kind: Kind


def reference(relation: Relation, indent: str = "") -> str:
    """The relation as it stands after FROM."""
    if isinstance(relation, Table):
        return relation.name.replace("\n", KEPT_BREAK)
    if not relation.purpose and len(relation.text) <= SHORT and "--" not in relation.text:
        return "(" + re.sub(r"\n *", " ", relation.text) + ")"
    comment = "".join(f"-- {line}\n" for line in relation.purpose.splitlines())
    body = (comment + relation.text).replace("\n", f"\n{indent}  ")
    return f"(\n{indent}  {body}\n{indent})"


def union(relations: Iterable[Relation], columns: str = "*", place: str = "") -> Select:
    """UNION ALL. `place` names a last column that has each relation's place, from 1."""
    return Select(
        "\nUNION ALL ".join(
            f"SELECT {columns}{f', {k} AS {place}' if place else ''} FROM {reference(relation)}"
            + (" AS part" if isinstance(relation, Select) else "")
            for k, relation in enumerate(relations, 1)
        )
    )
