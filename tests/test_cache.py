"""--cache gives the result of a run without it, whatever happens between two nights."""

import logging
import random
from collections import defaultdict
from fractions import Fraction
from math import ceil

import oracle
import pytest
from databases import counts

import apriori_sql

COLUMNS, TYPES = ("tid", "item", "day", "store"), ("BIGINT", "TEXT", "INTEGER", "TEXT")


class Shop:
    """A table of (tid, item, day, store), and the same rows in a list."""

    def __init__(self, db, seed, days=30, daily=12):
        self.db, self.rng, self.daily = db, random.Random(seed), daily
        self.chances = {item: self.rng.choice([0.1, 0.2, 0.4, 0.6]) for item in "abcdefg"}
        self.rows, self.day, self.tid = [], 0, 0
        db.create("sales", COLUMNS, TYPES, [])
        self.sell(days)

    def add(self, rows):
        self.rows += (rows := list(rows))
        self.db.insert("sales", rows)

    def basket(self, day, items=None):
        self.tid += 1
        items = items or [i for i, chance in self.chances.items() if self.rng.random() < chance]
        # Some baskets are empty, and some have an item twice.
        items = [*items, *items[: self.rng.random() < 0.1]] or [None]
        store = self.rng.choice(["north", "south", None])
        return [(self.tid, item, day, store) for item in items]

    def sell(self, days=1):
        span = range(self.day + 1, self.day + days + 1)
        self.add(row for day in span for _ in range(self.daily) for row in self.basket(day))
        self.day += days

    def launch(self):
        """A bundle that is frequent overnight, of a new item and old ones."""
        bundle = [f"new {self.day}", *self.rng.sample("abcdefg", 2)]
        self.add(row for _ in range(3 * self.daily) for row in self.basket(self.day, bundle))

    def drift(self):
        self.chances[self.rng.choice("abcdefg")] = self.rng.choice([0.02, 0.9])

    def extend(self):
        """Old baskets gain a line."""
        for tid, _, _, store in self.rng.sample(self.rows, 5):
            self.add([(tid, self.rng.choice("abc"), self.day, store)])

    def deliver_late(self):
        self.add(self.basket(self.day - self.rng.choice([0, 1, 9])))

    def lose_time(self):
        self.add(self.basket(None))

    def edit(self):
        tid = self.rng.choice(self.rows)[0]
        self.db.query(f"UPDATE sales SET item = 'a' WHERE tid = {tid}")
        self.rows = [(t, "a" if t == tid else item, *rest) for t, item, *rest in self.rows]

    def delete(self):
        tid = self.rng.choice(self.rows)[0]
        self.db.query(f"DELETE FROM sales WHERE tid = {tid}")
        self.rows = [row for row in self.rows if row[0] != tid]

    def expected(self, share, window, by):
        latest = max(day for _, _, day, _ in self.rows if day is not None)
        segments = defaultdict(lambda: defaultdict(set))
        for tid, item, day, store in self.rows:
            if not window or (day is not None and day > latest - window):
                segments[store if by else None][tid] |= {item} - {None}
        return {
            store: oracle.itemsets(baskets.values(), ceil(share * len(baskets)))
            for store, baskets in segments.items()
        }

    def mine(self, **options):
        options = {"table": "sales", "time": "day", "cache": "counts"} | options
        return apriori_sql.mine(self.db.connection, **options)


@pytest.fixture
def said(caplog):
    """Gives the line about the cache since it was last called."""
    caplog.set_level(logging.INFO, "apriori_sql")

    def line():
        (text,) = [message for message in caplog.messages if "the cache" in message]
        caplog.clear()
        return text

    return line


def nights(db, said, seed, count):
    """Checks each night against the oracle, and gives what was said of the cache and by --trace."""
    shop, rng = Shop(db, seed), random.Random(seed)
    share, window, by = Fraction(1, 14), [None, 28][seed % 2], ["store"] * (seed % 4 > 1)
    usual = [shop.launch, shop.drift, shop.extend, shop.extend, shop.lose_time, shop.deliver_late]
    for _ in range(count):
        with shop.mine(min_support=share, window=window, by=by) as result:
            segments = defaultdict(list)
            for row in result.itemsets():
                segments[row.get("store")].append(row)
            found = {store: counts(rows) for store, rows in segments.items()}
            assert found == shop.expected(share, window, by)
            yield said() + result.trace
        shop.sell(rng.choice([0, 1, 1, 1, 2]))
        rng.choice(usual if rng.random() < 0.85 else [shop.edit, shop.delete])()
        if rng.random() < 0.15:
            share = Fraction(1, rng.choice([9, 12, 16, 25]))
        if rng.random() < 0.15:
            window = rng.choice([None, 24, 27, 28, 32])


def test_every_night_is_exact(db, said):
    told = list(nights(db, said, 1, 4))
    assert any(text.startswith("Used the cache") for text in told)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4, 8))
def test_a_month_of_nights_is_exact(db, said, seed):
    told = "\n".join(nights(db, said, seed, 30))
    for way in ("Used the cache", "It now ends at", "itemsets recounted", "filled the cache"):
        assert way in told


def same_as_without(shop, what="itemsets", **options):
    rows = []
    for cache in ("counts", None):
        with shop.mine(**options, cache=cache) as result:
            rows.append((result.baskets, list(getattr(result, what)())))
    assert rows[0] == rows[1]
    assert rows[0][1]


TREE = [("a", "vowel"), ("e", "vowel"), ("b", "early"), ("vowel", "early")]
OPTIONS = {
    "rules": {"min_confidence": 0.3, "measure": "all", "top": 20},
    "closed": {"kind": "closed"},
    "maximal": {"kind": "maximal", "max_length": 2},
    "generators": {"kind": "generators"},
    "count": {"min_support": None, "min_count": 30, "counting": "join"},
    "taxonomy": {"taxonomy": "tree", "exclude": "e", "by": "store"},
    "roll-up": {"taxonomy": "tree", "roll_up": 1},
    "exclude": {"exclude": ["a", "first"], "labels": {"b": "first"}},
    "size": {"max_basket_size": 3},
    "value": {"value": "day * 2", "where": "item <> 'c'", "tid": ["store", "tid"]},
    "sessions": {"session_gap": 0, "customer": "tid", "window": None},
}


@pytest.mark.slow
@pytest.mark.parametrize("name", OPTIONS)
def test_other_options_work_by_the_cache(db, said, name):
    shop = Shop(db, 1, daily=20)
    db.create("tree", ("child", "parent"), ("TEXT", "TEXT"), TREE)
    options = {"min_support": "8%", "window": 30} | OPTIONS[name]
    shop.mine(**options).close()
    assert "did not exist" in said()
    shop.sell()
    same_as_without(shop, "rules" if name == "rules" else "itemsets", **options)
    assert said().startswith("Used the cache")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"min_support": None}, "needs --min-support"),
        ({"min_support": None, "top": 5}, "needs --min-support"),
        ({"containing": "a"}, "named items"),
        ({"next": True, "customer": "(tid % 50)"}, "--next"),
        ({"session_gap": 0, "customer": "tid", "window": 9}, "sessions"),
        ({"time": "(day * 0)"}, "latest --time"),
        ({"tid": "(tid % 7)", "min_support": 1, "max_length": 2}, "baskets that have changed"),
    ],
)
def test_a_run_that_cannot_use_the_cache_says_why(duck, said, options, why):
    kind = "rules" if "next" in options else "itemsets"
    same_as_without(Shop(duck, 1), kind, **{"min_support": "8%"} | options)
    assert why in said()
    assert duck.query("SHOW TABLES") == [("sales",)]


def test_the_budget_is_for_the_result_and_not_for_the_cache(duck, said):
    shop = Shop(duck, 1)
    needed = len(shop.expected(Fraction(8, 100), None, None)[None])
    same_as_without(shop, min_support="8%", max_itemsets=needed)
    assert "too many itemsets to keep" in said()


SWAP = "UPDATE sales SET tid = 3 - tid WHERE tid < 3 AND item IN ('x', 'y')"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "options", "why"),
    [
        (SWAP, {}, "are not as they were"),
        ("DELETE FROM sales WHERE day = 1", {}, "the lines before 30 were"),
        ("ALTER TABLE sales ALTER day TYPE BIGINT", {}, "other columns"),
        (None, {"exclude": "a"}, "are not as they were"),
        (None, {"by": "store"}, "other columns"),
        (None, {"max_length": 3}, "over 2 items"),
        (None, {"min_support": "3%"}, "the support came to fewer"),
        ("DELETE FROM counts WHERE size = 2", {}, "checksum"),
        ("UPDATE counts SET count = count + 1", {}, "checksum"),
        ("DELETE FROM counts", {}, "did not say"),
        ("""UPDATE counts SET apriori_sql_cache = '{"format": 2}' WHERE id IS NULL""", {}, "was 2"),
    ],
)
def test_a_cache_that_does_not_fit_is_renewed(db, said, change, options, why):
    shop = Shop(db, 1)
    shop.add([(1, "x", 1, None), (2, "y", 1, None)])
    usual = {"min_support": "8%", "max_length": 2}
    shop.mine(**usual).close()
    said()
    if change:
        db.query(change)
    same_as_without(shop, **usual | options)
    assert why in (line := said())
    assert "filled the cache" in line
    shop.mine(**usual | options).close()
    assert said().startswith("Used the cache")


def test_a_bundle_that_is_frequent_overnight_is_recounted(db, said):
    shop = Shop(db, 1)
    shop.add(shop.basket(3, ["x", "y", "z"]))
    shop.mine(min_count=25).close()
    shop.add(row for _ in range(24) for row in shop.basket(30, ["x", "y", "z"]))
    with shop.mine(min_count=25) as result:
        assert counts(result.itemsets())[frozenset("xyz")] == 25
        assert "recounted" in result.trace


def test_a_new_segment_needs_no_history(db, said):
    shop = Shop(db, 1)
    options = {"min_support": "20%", "by": "(day > 30) AS later"}
    shop.mine(**options).close()
    said()
    shop.sell()
    same_as_without(shop, **options)
    assert said().startswith("Used the cache")
