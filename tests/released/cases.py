"""The made-up sales behind the files of this folder, and how each file was mined."""

from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

FOLDER = Path(__file__).parent
FORMATS = ["csv", "json", "jsonl", "parquet", "xlsx"]
MIN_COUNT, MIN_CONFIDENCE = 2, "1/3"
COLUMNS = ("shop", "tid", "item", "name", "amount")

# A digit is the place of an item in a case's list.
_SHOPS = {
    "north": ["012", "012", "01", "23", "23", "45", "45", "0"],
    'the "old", süd': ["02", "02", "134", "134", "35", "35", "1"],
    None: ["15", "15", "5", "24", "24"],
}
_WORDS = ["bread", "butter", "jam", "milk", "tea", "sugar"]
_AWKWARD = ["007", 'it\'s "a, b"', "=1+1", " 牛奶\\ ", "two\nlines", "NULL"]
_INTEGERS = [-1, 0, 7, 10, 70_000, 2**53 + 1]


@dataclass
class Case:
    items: list
    # What applying the rules must be told too, and what only mining is told.
    reading: dict = field(default_factory=dict)
    mining: dict = field(default_factory=dict)

    def lines(self):
        """Rows of COLUMNS."""
        baskets = [(shop, basket) for shop, baskets in _SHOPS.items() for basket in baskets]
        return [
            (shop, tid, self.items[n], _AWKWARD[n], Decimal("1.05") * (n + 1) + tid)
            for tid, (shop, basket) in enumerate(baskets)
            for n in map(int, basket)
        ]


CASES = {
    "plain": Case(_WORDS),
    "integers": Case(_INTEGERS),
    "awkward": Case(_AWKWARD, mining={"measure": "all"}),
    "segmented": Case(_WORDS, reading={"by": "shop"}),
    "labelled": Case(_INTEGERS, reading={"labels": "name"}),
    "valued": Case(_WORDS, mining={"value": "amount"}),
}
