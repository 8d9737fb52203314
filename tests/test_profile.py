"""profile, compared with brute force and with known counts."""

import json
import random
from collections import Counter
from statistics import median_low

import oracle
import pytest
from databases import ROOT, shared

from apriori_sql import InputError, profile
from apriori_sql.profiling import ladder, survey


def described(db, baskets, **options):
    return profile(db.connection, table=db.baskets(baskets), **options)


def sets_at(frequent, min_count):
    sizes = Counter(len(items) for items, count in frequent.items() if count >= min_count)
    return sizes[1], sizes[2], sizes.total()


def test_small_data_is_counted_exactly(db):
    baskets = [*oracle.random_baskets(random.Random(1), 300, "abcdefgh"), set()]
    found = described(db, [[*basket, *sorted(basket)[:1]] for basket in baskets])
    counts, sizes = Counter(i for basket in baskets for i in basket), sorted(map(len, baskets))
    assert (found.baskets, found.items, found.estimated) == (301, len(counts), [])
    assert (found.null_items, found.repeats) == (sizes.count(0), 301 - sizes.count(0))
    assert found.lines == sum(sizes) + 301
    assert {row["item"]: row["count"] for row in found.top_items} == counts
    assert (found.sizes.median, found.sizes.largest) == (median_low(sizes), sizes[-1])
    assert found.sizes.mean == pytest.approx(sum(sizes) / 301)
    for row in found.sizes.histogram:
        assert row["baskets"] == sum(row["smallest"] <= size <= row["largest"] for size in sizes)
    assert sum(row["baskets"] for row in found.sizes.histogram) == 301
    frequent = oracle.itemsets(baskets, 1)
    assert len(found.ladder) > 5
    for rung in found.ladder:
        assert (rung.items, rung.pairs, rung.itemsets) == sets_at(frequent, rung.min_count)
    assert "~" not in str(found)


def test_a_sample_is_marked_and_near(db, monkeypatch):
    monkeypatch.setattr(survey, "EXACT_LINES", 12_000)
    rng = random.Random(2)
    baskets = [{item for item in range(6) if rng.random() < 0.6} for _ in range(8000)]
    found = described(db, [*baskets, range(100, 160)])
    assert 1500 < found.sampled_baskets < 3000
    assert (found.baskets, found.sizes.largest) == (8001, 60)
    frequent = oracle.itemsets(baskets, 1)
    for rung in found.ladder:
        low, high = (sets_at(frequent, rung.min_count * slack)[2] for slack in (1.3, 0.7))
        assert rung.estimated and low <= rung.itemsets <= high
    assert "ladder" in found.estimated and "~ marks an estimate" in str(found)


def test_too_many_itemsets_give_a_lower_bound(duck, monkeypatch):
    monkeypatch.setattr(ladder, "COUNTED_ITEMSETS", 100)
    baskets = oracle.random_baskets(random.Random(3), 200, "abcdefghij")
    frequent, rungs = oracle.itemsets(baskets, 1), described(duck, baskets).ladder
    assert {rung.at_least for rung in rungs} == {True, False}
    for rung in rungs:
        items, pairs, itemsets = sets_at(frequent, rung.min_count)
        assert (rung.items, rung.pairs, rung.at_least) == (items, pairs, itemsets > 100)
        assert 100 < rung.itemsets <= itemsets if rung.at_least else rung.itemsets == itemsets


def test_a_rung_with_too_many_candidates_is_given_up(db, monkeypatch):
    monkeypatch.setattr(ladder, "COUNTED_CANDIDATES", 9)
    # Four items make 4 candidates of three; five make 10.
    rungs = described(db, ["abcd"] * 5 + ["abcde"] * 5).ladder
    found = {(rung.min_count > 5, rung.at_least, rung.itemsets) for rung in rungs}
    assert found == {(True, False, 15), (False, True, 20)}


def test_oddities_are_named(db):
    baskets = [["bag", item] for item in ["Milk", "milk ", "NONE", "\x1b[2J[red]"] * 5]
    lines = [(tid, item) for tid, basket in enumerate(baskets) for item in basket]
    lines += [(99, f"item {n}") for n in range(150)] + [(None, "bag")] * 3
    found = profile(db.connection, table=db.table(lines))
    assert {row["item"]: row["reason"] for row in found.suspicious_items} == {
        "bag": "ubiquitous",
        "Milk": "variant",
        "milk ": "variant",
        "NONE": "placeholder",
    }
    assert (found.giant_baskets, found.null_tids) == ([{"tid": [99], "size": 150}], 3)
    assert len(found.warnings) == 4
    assert "\\x1b[2J[red]" in str(found)


@pytest.mark.parametrize(
    "baskets, advice",
    [
        ([[]], "no items"),
        (["a", "a", "b"], "No basket has two items"),
        (["ab", "cd"], "No two items share 2 baskets"),
        ([range(40)] * 2, "--kind closed"),
    ],
)
def test_advice_when_no_support_fits(duck, monkeypatch, baskets, advice):
    monkeypatch.setattr(ladder, "COUNTED_ITEMSETS", 1000)
    found = described(duck, baskets)
    assert found.suggested_support is None
    assert advice in found.advice and "Advice" in str(found)


def test_pulled_baskets_have_the_same_profile(postgres, postgres_url):
    table = postgres.table([(1, "a"), (1, "b"), (2, "a"), (2, "b"), (None, "a")])
    pulled, kept = (profile(postgres_url, table=table, pull=pull) for pull in (True, False))
    assert pulled.null_tids == 1
    assert pulled.to_dict() == kept.to_dict()


def test_groceries():
    found = profile(shared("data/files/groceries.csv"))
    itemsets = {rung.support: rung.itemsets for rung in found.ladder}
    assert (found.baskets, itemsets[0.01], itemsets[0.001]) == (9835, 333, 13492)
    assert found.suggested_support == 0.002


def test_the_command(cli, tmp_path):
    textbook = ROOT / "examples" / "textbook.csv"
    found = json.loads(cli("profile", textbook, "--format", "json", "--save-sql", "p.sql").stdout)
    assert (found["baskets"], found["ladder"][-1]["itemsets"]) == (9, 13)
    assert "How many lines each item has" in (tmp_path / "p.sql").read_text()
    assert "Start with --min-support 20% (2 baskets): 13" in cli("profile", textbook).stdout
    with pytest.raises(InputError, match="does not apply"):
        profile(textbook, min_support=0.1)


def test_labels_and_segments(db):
    rng = random.Random(5)
    lines = [(n // 3, rng.randrange(4), ["x", "x", "y", None][n // 3 % 4]) for n in range(180)]
    table = db.table([(*line, f"no. {line[1]}") for line in lines], ("tid", "item", "shop", "name"))
    found = profile(db.connection, table=table, by="shop", labels="name")
    assert {row["item"]: row["name"] for row in found.top_items} == {
        item: f"no. {item}" for item in range(4)
    }
    assert found.segments == [
        {"segment": {"shop": shop}, "baskets": baskets, "items": 4, "lines": 3 * baskets}
        for shop, baskets in (("x", 30), ("y", 15), (None, 15))
    ]
    assert "in 3 of the 3 segments" in found.advice
    assert "no. 0 (0)" in str(found) and "NULL" in str(found)


def test_the_ladder_follows_a_taxonomy_that_is_a_column(every_db):
    lines = [(n // 2, "abcd"[n % 4], "xyxz"[n % 4], n // 20) for n in range(40)]
    table = every_db.table(lines, ("tid", "item", "aisle", "shop"))
    found = profile(every_db.connection, table=table, taxonomy="aisle", roll_up=1, by="shop")
    assert (found.items, found.ladder[-1].items, found.ladder[-1].pairs) == (4, 3, 2)


def test_the_advised_size_leaves_out_the_giant_baskets(duck):
    table = duck.table(
        [(n // 2, n % 3, n) for n in range(40)] + [(-1, n, 39) for n in range(150)],
        ("tid", "item", "at"),
    )
    options = {"table": table, "time": "at", "window": 30, "taxonomy": {0: 200}}
    assert "--max-basket-size 100" in profile(duck.connection, **options).warnings[0]
    found = profile(duck.connection, **options, max_basket_size=100)
    assert (found.baskets, found.giant_baskets) == (15, [])
