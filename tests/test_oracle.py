"""Seeded random baskets and options, compared with the brute-force oracle."""

import random
from fractions import Fraction
from math import ceil

import oracle
import pytest
from databases import counts, splits

import apriori_sql

AWKWARD = ["it's", 'say "hi"', "100%", "back\\slash", "牛奶", "a, b", ":level", "%s"]
COUNTINGS = ["auto", "join", "dense", "sparse"]


@pytest.mark.parametrize("total", [1, 63, 64, 65, 257, 513, 2049])
def test_itemsets_and_rules(db, counting, total):
    rng = random.Random(total)
    baskets = oracle.random_baskets(rng, total, AWKWARD[: 7 + total % 2])
    support = Fraction(rng.randint(1, 20), 100)
    frequent = oracle.itemsets(baskets, ceil(support * total))
    repeated = [[*basket, *rng.sample(sorted(basket), len(basket) // 3)] for basket in baskets]
    with db.mine(repeated, min_support=support, counting=counting) as result:
        assert result.baskets == total
        assert counts(result.itemsets()) == frequent
        assert splits(result.rules(min_confidence="2/3")) == oracle.rules(frequent, "2/3")


@pytest.mark.slow
def test_many_items_share_the_cells_of_the_sieve(db, counting):
    rng = random.Random(5)
    bundles = [rng.sample(range(3000), 3) for _ in range(200)]
    baskets = [{*rng.sample(range(3000), 4), *rng.choice(bundles)} for _ in range(2500)]
    with db.mine(baskets, min_count=2, counting=counting) as result:
        assert result.levels[0].frequent > 2048
        assert counts(result.itemsets()) == oracle.itemsets(baskets, 2)


@pytest.mark.parametrize("in_transaction", [False, True])
@pytest.mark.parametrize("repeats", [0, 1, 500])
@pytest.mark.slow
def test_baskets_joined_in_partitions(duck, monkeypatch, repeats, in_transaction):
    monkeypatch.setattr("apriori_sql.engines.duckdb.engine.JOIN_ROWS_A_THREAD", 900)
    rng = random.Random(repeats)
    baskets = oracle.random_baskets(rng, 1500, AWKWARD)
    lines = [[*basket, *sorted(basket)[: i < repeats]] for i, basket in enumerate(baskets)]
    duck.query("SET threads = 1" + "; BEGIN" * in_transaction)
    with duck.mine(lines, min_count=3, counting="sparse") as result:
        assert counts(result.itemsets()) == oracle.itemsets(baskets, 3)
        assert "pair_bits_v3" in result.sql
        assert ("distinct_baskets" in result.sql) == bool(repeats)
        rows = result.itemsets()
        script, expected = rows.sql, [tuple(row.values()) for row in rows]
    duck.query("COMMIT" if in_transaction else "BEGIN")
    assert duck.query(script) == expected


def some(rng, **choices):
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.3}


def selection(rng):
    return some(
        rng,
        kind=["closed", "maximal", "generators"],
        min_length=[2],
        max_length=[2, 3, 4],
        containing=[AWKWARD[:1], AWKWARD[1:3]],
        exclude=[AWKWARD[6:7], AWKWARD[2:4]],
    )


def selected(baskets, min_count, options, kind=None):
    """All frequent itemsets, and those that the options select."""
    kept = [basket - set(options.get("exclude", ())) for basket in baskets]
    frequent = oracle.itemsets(kept, min_count)
    chosen = oracle.of_kind(frequent, len(baskets), kind or options.get("kind", "all"))
    return frequent, {
        items: count
        for items, count in chosen.items()
        if options.get("min_length", 1) <= len(items) <= options.get("max_length", 99)
        and items & set(options.get("containing", items))
    }


def selected_rules(baskets, min_count, options):
    frequent, sets = selected(baskets, min_count, options, "all")
    of_kind, total = selected(baskets, min_count, options)[1], len(baskets)
    tested = {
        (left, right): numbers
        for (left, right), numbers in oracle.rules(frequent).items()
        if left | right in sets
        and len(left) <= options.get("max_antecedent", 99)
        and len(right) <= options.get("max_consequent", 99)
        and left & set(options.get("antecedent", left))
        and right & set(options.get("consequent", right))
    }
    if "significant" in options:
        p = {rule: oracle.fisher(*numbers, total) for rule, numbers in tested.items()}
        cutoff = p_cutoff(sorted(p.values()), options["significant"], options["correction"])
        tested = {rule: numbers for rule, numbers in tested.items() if p[rule] <= cutoff}
    return {
        (left, right): (both, a, c)
        for (left, right), (both, a, c) in tested.items()
        if left | right in of_kind
        and Fraction(both, a) >= options.get("min_confidence", Fraction(1, 2))
        and Fraction(both * total, a * c) >= options.get("min_lift", 0)
        and not (
            options.get("non_redundant")
            and oracle.best_general(frequent, left, right) >= Fraction(both, a)
        )
    }


def p_cutoff(ascending, alpha, correction):
    m, cutoff = len(ascending), -1
    for place, p in enumerate(ascending, 1):
        limits = {"holm": alpha / (m - place + 1), "bh": alpha * place / m, "bonferroni": alpha / m}
        if p <= limits.get(correction, alpha):
            cutoff = p
        elif correction != "bh":
            break
    return cutoff


def rule_selection(rng):
    return selection(rng) | some(
        rng,
        min_confidence=[Fraction(0), Fraction(4, 5), Fraction(1)],
        min_lift=[Fraction(1), Fraction(11, 10)],
        max_antecedent=[1, 2],
        max_consequent=[1, 2],
        antecedent=[AWKWARD[3:5]],
        consequent=[AWKWARD[4:6], AWKWARD[:1]],
        non_redundant=[True],
    )


@pytest.mark.parametrize("seed", range(30))
def test_any_mix_of_itemset_options(db, seed):
    rng = random.Random(seed)
    baskets, min_count = oracle.random_baskets(rng, 30, AWKWARD), rng.randint(1, 6)
    options = selection(rng) | {"kind": ["all", "closed", "maximal", "generators"][seed % 4]}
    expected = selected(baskets, min_count, options)[1]
    with db.mine(baskets, min_count=min_count, counting=rng.choice(COUNTINGS), **options) as result:
        assert counts(result.itemsets()) == expected
    # Selecting afterwards gives the same as narrowing the mining.
    with db.mine(baskets, min_count=min_count, exclude=options.pop("exclude", None)) as result:
        assert counts(result.itemsets(**options)) == expected


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_rule_options(db, seed):
    rng = random.Random(seed)
    baskets, min_count = oracle.random_baskets(rng, 60, AWKWARD[:7]), rng.randint(2, 8)
    options = rule_selection(rng)
    if seed % 3 == 0:
        correction = ["holm", "bh", "bonferroni", "none"][seed % 4]
        options |= {"significant": Fraction(1, 5), "correction": correction}
    with db.mine(baskets, min_count=min_count, counting=rng.choice(COUNTINGS), **options) as result:
        assert splits(result.rules()) == selected_rules(baskets, min_count, options)


@pytest.mark.parametrize("seed", range(12))
def test_top_without_a_support_is_the_most_frequent(db, seed):
    rng = random.Random(seed)
    baskets, top = oracle.random_baskets(rng, 80, AWKWARD[:7]), rng.choice([1, 5, 40])
    options = (rule_selection if seed % 2 else selection)(rng)
    if options.get("kind") == "maximal":
        del options["kind"]
    with db.mine(baskets, top=top, **options) as result:
        if seed % 2:
            found = list(splits(result.rules()).items())
            expected = selected_rules(baskets, 1, options).items()
            best = sorted(expected, key=lambda r: (-r[1][0], sorted(r[0][0]), sorted(r[0][1])))
        else:
            found = list(counts(result.itemsets()).items())
            expected = selected(baskets, 1, options)[1].items()
            best = sorted(expected, key=lambda pair: (-pair[1], sorted(pair[0])))
    assert found == best[:top]


@pytest.mark.parametrize("seed", range(8))
def test_segments_equal_separate_runs(db, seed):
    rng = random.Random(seed)
    shops = {
        shop: oracle.random_baskets(rng, size, AWKWARD[:7])
        for shop, size in [("a", 70), ("B", 25), (None, 40)]
    }
    rows = [
        (shop, tid, item)
        for shop, baskets in shops.items()
        for tid, basket in enumerate(baskets)
        for item in basket or [None]
    ]
    table = db.table(rows, ("shop", "tid", "item"))
    options = rule_selection(rng) | {"kind": ["all", "closed", "generators", "maximal"][seed % 4]}
    with apriori_sql.mine(
        db.connection,
        table=table,
        by="shop",
        min_support=0.1,
        counting=COUNTINGS[seed // 2],
        **options,
    ) as result:
        rules, itemsets = list(result.rules()), list(result.itemsets())
    for shop, baskets in shops.items():
        min_count = ceil(Fraction(len(baskets), 10))
        mine = [row for row in itemsets if row["shop"] == shop]
        assert counts(mine) == selected(baskets, min_count, options)[1]
        assert [row["support"] for row in mine] == [row["count"] / len(baskets) for row in mine]
        assert splits(row for row in rules if row["shop"] == shop) == selected_rules(
            baskets, min_count, options
        )
