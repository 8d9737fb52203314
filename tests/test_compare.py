"""compare, compared with brute force."""

import math
import random
from fractions import Fraction

import oracle
import pytest

from apriori_sql import InputError, compare


def grouped(db, groups):
    lines = [
        (tid, item, group)
        for group, baskets in groups.items()
        for tid, basket in enumerate(baskets)
        for item in basket or [None]
    ]
    return db.table(lines, ("tid", "item", "store"))


def changes(db, groups, **options):
    with compare(db.connection, table=grouped(db, groups), by="store", **options) as rows:
        found = list(rows)
        assert len(rows) == len(found)
        return found


def every_test(groups, support, baseline=None, of="itemsets"):
    """{(segment, given, items): the row's figures}"""
    tests = {}
    for group, own in groups.items():
        others = [b for g, baskets in groups.items() if g != group for b in baskets]
        sides = [own, groups[baseline] if baseline else others]
        counts = [oracle.itemsets(side, 0) | {frozenset(): len(side)} for side in sides]
        for items in {*counts[0], *counts[1]}:
            k, k0 = (count.get(items, 0) for count in counts)
            if group == baseline or not items:
                continue
            if k < support * len(sides[0]) and k0 < support * len(sides[1]):
                continue
            for given in [items - {i} for i in items] if of == "rules" else [frozenset()]:
                n, n0 = (count.get(given, 0) for count in counts)
                if n and n0:
                    tail = min(oracle.fisher(a, m, k + k0, n + n0) for a, m in ((k, n), (k0, n0)))
                    ratio = k * n0 / (k0 * n) if k0 else math.inf
                    figures = (k, k / n, k0, k0 / n0, k / n - k0 / n0, ratio, min(2 * tail, 1))
                    tests[group, given, items - given] = tuple(map(float, figures))
    return tests


def holm(tests, alpha):
    passed = {}
    for place, key in enumerate(sorted(tests, key=lambda key: tests[key][-1])):
        if tests[key][-1] * (len(tests) - place) > alpha:
            break
        passed[key] = tests[key]
    return passed


def keyed(rows):
    return {
        (
            row["store"],
            frozenset(row.get("antecedent", ())),
            frozenset(row.get("consequent") or row["items"]),
        ): pytest.approx(tuple(v for v in row.values() if isinstance(v, int | float)), rel=1e-7)
        for row in rows
    }


def stores(seed):
    rng = random.Random(seed)
    sizes = {"east": 40, "north": 90, "south": 25}
    return {store: oracle.random_baskets(rng, n, "abcde") for store, n in sizes.items()}


def test_by_default_only_what_passes_is_shown(every_db):
    groups, support = stores(0), Fraction(1, 10)
    tests = every_test(groups, support)
    found = changes(every_db, groups, min_support=support)
    assert 0 < len(found) < len(tests)
    assert holm(tests, 0.05) == keyed(found)
    order = [(row["store"], -abs(row["difference"])) for row in found]
    assert order == sorted(order)


@pytest.mark.parametrize("of", ["itemsets", "rules"])
@pytest.mark.parametrize(("seed", "baseline"), [(1, None), (2, "north")])
def test_every_set_is_counted_in_both_groups(db, seed, baseline, of):
    groups, support = stores(seed), Fraction(1, 5)
    found = changes(db, groups, min_support=support, baseline=baseline, of=of, significant=1)
    tests = every_test(groups, support, baseline, of)
    assert {key: row for key, row in tests.items() if key[1] or of == "itemsets"} == keyed(found)


def shoppers(rng, count=1500, **chances):
    chances = dict.fromkeys("abcdefg", 0.3) | chances
    return [{i for i, p in chances.items() if rng.random() < p} for _ in range(count)]


@pytest.mark.parametrize("of", ["itemsets", "rules"])
def test_a_change_that_a_subset_explains_is_dropped(every_db, of):
    rng = random.Random(0)
    # More buy a. Also c now comes with b, though neither sells more.
    after = [s - {"c"} | ({"c"} if "b" in s else set()) for s in shoppers(rng, a=0.6)]
    groups = {"before": shoppers(rng), "after": after}
    options = {"baseline": "before", "min_support": 0.02, "of": of, "max_length": 3}
    found = changes(every_db, groups, non_redundant=True, **options)
    named = {"".join(r.get("items") or r["antecedent"] + r["consequent"]) for r in found}
    # Both changes move abc, so neither explains it.
    assert named == ({"a", "bc", "abc"} if of == "itemsets" else {"bc", "cb"})


@pytest.mark.slow
def test_random_halves_do_not_differ(duck):
    rng = random.Random(0)
    baskets, alarms = oracle.random_baskets(rng, 400, "abcdefg"), 0
    for _ in range(20):
        rng.shuffle(baskets)
        alarms += bool(changes(duck, {"one": baskets[:200], "two": baskets[200:]}))
    assert alarms <= 1


def test_a_few_long_baskets_in_a_small_segment_raise_the_chosen_count(duck):
    groups = {"retail": [{"a"}] * 20_000, "trade": [{"b", *map(str, range(40))}] * 12 + [{"b"}] * 9}
    with compare(duck.connection, table=grouped(duck, groups), by="store", baseline="retail") as c:
        assert [row["items"] for row in c] == [["a"], ["b"]]
        assert c.notices[0].endswith("--min-count 20.")


def test_selecting_does_not_change_the_test(duck):
    groups = stores(3)
    everything = changes(duck, groups, min_count=5, baseline="east")
    wanted = [r for r in everything if "a" in r["items"] and r["items"][1:] and r["ratio"] < 1]
    options = {"containing": "a", "min_length": 2, "filter": "ratio < 1"}
    assert wanted
    assert changes(duck, groups, min_count=5, baseline="east", **options) == wanted
    assert (
        changes(duck, groups, min_count=5, baseline="east", top=1)
        == list({row["store"]: row for row in reversed(everything)}.values())[::-1]
    )


def test_a_baseline_may_be_null_or_have_several_columns(db):
    table = db.table(
        [(t, "a" if t < 20 else "b", t < 20, None if t < 20 else 1) for t in range(40)],
        ("tid", "item", "early", "till"),
    )
    for by, baseline in (("till", "NULL"), ("early", True), (["early", "till"], [True, "NULL"])):
        with compare(db.connection, table=table, by=by, baseline=baseline, labels={"a": "A"}) as c:
            assert [(r["items"], r["ratio"]) for r in c] == [(["A"], 0), (["b"], math.inf)]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"by": None}, "Give --by"),
        ({"baseline": "nort"}, "Did you mean north"),
        ({"baseline": ["north", "east"]}, "one --baseline for each --by"),
        ({"where": "store = 'east'"}, "one segment, east"),
        ({"where": "FALSE"}, "no baskets"),
        ({"sort": "lift"}, "No column to sort by"),
    ],
)
def test_mistakes_are_named(duck, options, said):
    with pytest.raises(InputError, match=said):
        compare(duck.connection, table=grouped(duck, stores(0)), **{"by": "store"} | options)
