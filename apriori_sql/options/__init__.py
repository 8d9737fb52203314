"""Every option, once: its name, default, check and help, for Python and the CLI alike."""

from .group import Group, flag
from .mining import Execution, Mining, Question, Ranking
from .reading import Reading
from .values import MAX_BASKETS, MAX_ITEMSETS, percent, ratio

__all__ = [
    "MAX_BASKETS",
    "MAX_ITEMSETS",
    "Execution",
    "Group",
    "Mining",
    "Question",
    "Ranking",
    "Reading",
    "flag",
    "percent",
    "ratio",
]
