"""What the level loop asks of a way to count."""

from abc import ABC, abstractmethod

from ...statements import Relation, Select, Table
from ..encoding import CodedBaskets


class Counter(ABC):
    def __init__(self, coded: CodedBaskets) -> None:
        self.coded, self.engine = coded, coded.engine
        self.step = self.engine.dialect.step
        self._held: list[Relation] = []

    @abstractmethod
    def singles(self) -> Select:
        """(id, count) for every item."""

    @abstractmethod
    def pairs(self, singles: Relation) -> Select:
        """(parent, last, count) for at least every frequent pair."""

    @abstractmethod
    def count(self, k: int, level: Relation, candidates: Table) -> Select:
        """(id, count) for the candidates of size k, which were joined from `level`."""

    def close(self) -> None:
        self.engine.drop(self.coded.stored, *self._held)

    def _keep(self, label: str, select: Select, *, instead_of: Relation | None = None) -> Table:
        table = self.engine.store(label, select)
        self.engine.drop(instead_of)
        self._held.append(table)
        return table
