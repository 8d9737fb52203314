"""The plain way to count: by joins and GROUP BY."""

from ...statements import Relation, Select, Table
from .base import Counter


class JoinCounter(Counter):
    """Joins (basket, item) rows, and keeps the baskets that hold each set of the last level."""

    def singles(self) -> Select:
        once = self.step("join/transactions", transactions=self.coded.transactions)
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
