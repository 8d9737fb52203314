"""A step in parts whose rows need no merging: to use more processes, or less memory."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..statements import Select, union


@dataclass(frozen=True)
class Part:
    """One of `count` parts, from 0. Its conditions are None if it is the whole."""

    number: int = 0
    count: int = 1

    def share(self, key: str) -> str | None:
        """That the key, an integer of 0 or more, falls to this part."""
        return f"{key} % {self.count} = {self.number}" if self.count > 1 else None

    def first(self, total: int) -> int:
        """Where this part's range of the numbers from 1 to `total` starts."""
        return self.number * (total // self.count + 1)

    def span(self, key: str, total: int) -> str | None:
        """That the key is in this part's range. The last has no end, so any total is right."""
        following = Part(self.number + 1, self.count).first(total)
        bounds = [f"{key} >= {self.first(total)}"] * (self.number > 0)
        bounds += [f"{key} < {following}"] * (self.number + 1 < self.count)
        return " AND ".join(bounds) or None


type Split = Callable[[Part], Select]


def in_parts(count: int, step: Split) -> Select:
    return side_by_side([step(Part(number, count)) for number in range(count)])


def side_by_side(parts: Sequence[Select]) -> Select:
    if len(parts) == 1:
        return parts[0]
    purpose = f"{parts[0].purpose}\nIn {len(parts)} parts, which run side by side.".strip()
    return Select(union(Select(part.text) for part in parts).text, purpose)
