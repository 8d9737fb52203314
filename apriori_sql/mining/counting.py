"""How candidates are counted, and the plain way to do it."""

from abc import ABC, abstractmethod

from ..statements.relations import Relation, Select, Table
from .baskets import Encoded


class Counter(ABC):
    def __init__(self, encoded: Encoded) -> None:
        self.encoded, self.engine = encoded, encoded.engine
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
        self.engine.drop(self.encoded.stored, *self._held)

    def _keep(self, label: str, select: Select, *, instead_of: Relation | None = None) -> Table:
        table = self.engine.store(label, select, fans_out=self.encoded.is_small)
        self.engine.drop(instead_of)
        self._held.append(table)
        return table


class JoinCounter(Counter):
    """Joins (basket, item) rows, and keeps the baskets that hold each set of the last level."""

    def singles(self) -> Select:
        once = self.step("join/transactions", transactions=self.encoded.transactions)
        self._transactions = self._keep("transactions", once)
        self._covers: Relation = self.engine.dialect.select(
            self._transactions, "item AS id, basket"
        )
        return self.step("join/count", covers=self._covers)

    def pairs(self, singles: Relation) -> Select:
        return self.step("join/pairs", transactions=self._transactions)

    def count(self, k: int, level: Relation, candidates: Table) -> Select:
        parents = self.step("join/parents", level=level, candidates=candidates)
        self._covers = self._keep(f"covers_{k - 1}", self._cover(parents), instead_of=self._covers)
        return self.step("join/count", covers=self._cover(candidates))

    def _cover(self, sets: Relation) -> Select:
        return self.step(
            "join/cover", sets=sets, covers=self._covers, transactions=self._transactions
        )
