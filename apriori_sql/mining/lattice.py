"""What a mining run leaves in the database, and what it was asked to cover."""

from dataclasses import dataclass, field, replace
from math import comb

from ..engines.base import Engine
from ..journal import Level
from ..statements import Binding, Relation, Select, Table, reference, union
from .encoding import Census, Support, thresholds


@dataclass(frozen=True)
class RuleLimit:
    """The budget for the rules that will be made from every itemset."""

    most: int
    max_consequent: int | None

    def splits(self, size: int) -> int:
        """How many rules an itemset of this size can make."""
        return sum(comb(size, n) for n in range(1, min(size - 1, self.max_consequent or size) + 1))


@dataclass(frozen=True)
class Scope:
    """The part of the frequent itemsets that a question needs."""

    depth: int | None = None
    generators_only: bool = False
    # The sets that hold one of these items, and their subsets.
    required: tuple[str, ...] = ()
    # Whether the last level only shows which sets of the one before are closed or maximal.
    looks_ahead: bool = False
    rules: RuleLimit | None = field(default=None, compare=False)

    def covers(self, other: Scope) -> bool:
        return (
            (self.depth is None or (other.depth is not None and other.depth <= self.depth))
            and (other.generators_only or not self.generators_only)
            and (not self.required or set() < set(other.required) <= set(self.required))
        )


@dataclass
class Lattice:
    census: Census
    scope: Scope
    support: Support
    segments: Table
    items: Table
    # Whether the levels say which sets are generators: to count fewer sets, or to join only those.
    marks_generators: bool = True
    # Whether the support has risen since the first level.
    raised: bool = False
    # Lk, and the immediate subsets of its sets, from k = 1.
    levels: list[Table] = field(default_factory=list)
    subsets: list[Relation] = field(default_factory=list)
    # Every frequent itemset, once the last level is done.
    itemsets: Relation = field(init=False, repr=False)
    report: list[Level] = field(default_factory=list)
    counting: str = ""

    @property
    def engine(self) -> Engine:
        return self.census.engine

    def step(self, file: str, **bindings: Binding) -> Select:
        """A file of sql/, with only the columns that this lattice has."""
        dialect, segmented = self.engine.dialect, bool(self.census.lines.by)
        only = reference(dialect.select(self.segments, "min_count"))
        return dialect.step(
            file,
            segmented=segmented,
            whole=not segmented,
            generators=self.marks_generators,
            segments=self.segments,
            min_count="segments.min_count" if segmented else only,
            **bindings,
        )

    def up_to(self, size: int) -> Select:
        """The frequent itemsets of at most this size."""
        columns = ["id", "count", *["segment"] * bool(self.census.lines.by)]
        columns += ["generator"] * self.marks_generators
        levels = union(self.levels[:size], ", ".join(columns), place="size")
        return self.step("select/itemsets", levels=levels, raised=self.raised)

    def at(self, support: Support) -> Lattice | None:
        """The part that reaches another support, unless that has sets which were not mined."""
        if support == self.support:
            return self
        segments = thresholds(self.census, support)
        if self.engine.fetch(
            self.engine.dialect.step("level/lowered", new=segments, old=self.segments)
        ):
            return None
        part = replace(self, support=support, segments=segments, raised=True)
        reaching = part.step("level/reaching", itemsets=self.itemsets)
        part.itemsets = self.engine.store("itemsets", reaching)
        return part

    @property
    def all_subsets(self) -> Select:
        return union(self.subsets, "id, dropped, subset, count")

    @property
    def members(self) -> Select:
        """(id, item) for each item of each set: what a set can drop is what it holds."""
        return union(self.subsets, "id, dropped AS item")

    @property
    def size(self) -> int:
        return sum(level.frequent for level in self.report)
