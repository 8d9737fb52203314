"""Thresholds that are tried and found to give rows, for a question that gave none."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from fractions import Fraction

from ..errors import BudgetError
from ..mining.lattice import Scope
from ..mining.miner import Miner
from ..options import Question, percent
from .itemsets import select_itemsets
from .rules import select_rules

_CONFIDENCES = (Fraction(1, 2), Fraction(1, 4), Fraction(1, 10), Fraction(0))


def workable(miner: Miner, scope: Scope, kind: str, question: Question) -> list[str]:
    """One sentence, or none. The support is the one that a run would choose for want of any."""
    engine, rules = miner.lines.engine, kind == "rules"
    before, found = set(engine.work), []
    with suppress(BudgetError):
        lattice = miner.at_useful_support(scope, announce=False)
        for asked, flags in _loosened(question) if rules else [(question, "")]:
            selection = (select_rules if rules else select_itemsets)(lattice, asked)
            if size := engine.size(selection.counted):
                found = [f"With {lattice.support}{flags}, the number of {kind} is {size:,}."]
                break
    engine.drop_all_but(before)
    return found


def _loosened(question: Question) -> Iterator[tuple[Question, str]]:
    """The question, and then ever looser ones, each with the flags that differ."""
    yield question, ""
    asked, lift = copy(question), ""
    if question.min_lift and question.min_lift > 1:
        asked.min_lift, lift = 1, " --min-lift 1"
        yield asked, lift
    for least in _CONFIDENCES:
        if least < question.min_confidence:
            asked.min_confidence = least
            yield asked, f"{lift} --min-confidence {percent(least)}"
