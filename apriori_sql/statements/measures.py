"""The lists of measures in sql/measures/, which feed the SQL, `--help` and the docs."""

import re
from dataclasses import dataclass
from functools import cache

from .templates import read

ALWAYS = ("support", "confidence", "lift", "leverage", "conviction")


@dataclass(frozen=True)
class Measure:
    name: str
    meaning: str
    formula: str


@cache
def measures(kind: str) -> dict[str, Measure]:
    """The measures of "rules" or "itemsets", by name."""
    _, sql = read(f"measures/{kind}") or ("", "")
    entries = re.findall(r"-- ([^\n]+)\n(.+?) AS ([a-z_]+),?\n", sql, re.DOTALL)
    return {name: Measure(name, meaning, " ".join(sql.split())) for meaning, sql, name in entries}


def extras(kind: str) -> list[str]:
    """The measures that `--measure` adds."""
    return [name for name in measures(kind) if name not in ALWAYS]
