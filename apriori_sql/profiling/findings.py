"""What a profile holds."""

from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class Rung:
    """What one minimum support gives."""

    support: float
    min_count: int
    items: int
    pairs: int
    itemsets: int
    # The counts come from a sample.
    estimated: bool
    # Counting stopped early: `itemsets` is a lower bound.
    at_least: bool


@dataclass(frozen=True)
class Sizes:
    """Distinct items in a basket."""

    mean: float = 0
    smallest: int = 0
    median: int = 0
    p90: int = 0
    p99: int = 0
    largest: int = 0
    # Rows of `smallest`, `largest` and `baskets`.
    histogram: list[dict[str, int]] = field(default_factory=list)


@dataclass(frozen=True, repr=False)
class Findings:
    source: str
    baskets: int
    items: int
    lines: int
    null_items: int
    null_tids: int
    # Lines that repeat an item in its basket.
    repeats: int = 0
    sampled_baskets: int | None = None
    # The fields that rest on the sample.
    estimated: list[str] = field(default_factory=list)
    sizes: Sizes = Sizes()
    top_items: list[dict[str, Any]] = field(default_factory=list)
    suspicious_items: list[dict[str, Any]] = field(default_factory=list)
    giant_baskets: list[dict[str, Any]] = field(default_factory=list)
    # With --by: how many there are, and the largest few.
    segment_count: int | None = None
    segments: list[dict[str, Any]] = field(default_factory=list)
    ladder: list[Rung] = field(default_factory=list)
    suggested_support: float | None = None
    warnings: list[str] = field(default_factory=list)
    advice: str = ""
    # The statements that ran.
    sql: str = ""

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return {name: value for name, value in asdict(self).items() if name != "sql"}
