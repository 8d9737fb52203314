"""Runs that are too large are refused with a way out, and a missing support is chosen."""

import random
import re

import oracle
import pytest
from databases import counts

import apriori_sql
from apriori_sql import BudgetError
from apriori_sql.options import flag

NORMAL = oracle.random_baskets(random.Random(0), 200, range(8))


def test_two_equal_long_baskets_among_others(db, counting):
    rng = random.Random(1)
    baskets = [rng.sample(range(40), 3) for _ in range(100)] + [range(40)] * 2
    with pytest.raises(BudgetError, match=r"Every combination of \d+ items"):
        db.mine(baskets, min_count=2, counting=counting)


def test_a_giant_basket_of_rare_items_is_mined(db):
    with db.mine([*NORMAL, range(100_000)], min_count=5) as result:
        assert counts(result.itemsets()) == oracle.itemsets([*NORMAL, range(8)], 5)


def test_a_giant_basket_of_frequent_items_is_named(db, counting):
    baskets = [range(20_000), *([item, item + 1] for item in range(20_000))]
    with pytest.raises(BudgetError, match="tid = 0 holds 20,000 frequent items"):
        db.mine(baskets, min_count=2, counting=counting)


@pytest.mark.parametrize("budget", [3, 20, 60])
def test_what_the_refusal_names_does_fit(db, budget):
    def run(kind, **options):
        with db.mine(NORMAL, **{"min_count": 2, f"max_{kind}": budget, **options}) as result:
            return len(getattr(result, kind)())

    for kind in ("itemsets", "rules"):
        with pytest.raises(BudgetError) as refusal:
            run(kind)
        ways = re.findall(r"--([a-z-]+) ([\d.%]+) (?:or|would fit)", str(refusal.value))
        assert ways
        for name, value in ways:
            assert run(kind, **{name.replace("-", "_"): value}) <= budget


def test_a_budget_is_inclusive(db):
    with db.mine(["abc"] * 2, min_count=2, max_itemsets=7) as result:
        assert len(result.rules(max_rules=12)) == 12
        with pytest.raises(BudgetError, match="--max-rules is 11"):
            result.rules(max_rules=11)
    with pytest.raises(BudgetError, match="--max-itemsets is 6"):
        db.mine(["abc"] * 2, min_count=2, max_itemsets=6)


@pytest.mark.parametrize("items", [5, 14])
def test_the_chosen_support_gives_what_it_says(db, items):
    rng = random.Random(items)
    baskets = [[item for item in range(items) if rng.random() < 0.85] for _ in range(300)]
    with db.mine(baskets) as result:
        found = counts(result.itemsets())
        support = re.search(r"Chose --min-support (\S+)", result.notices[0])[1]
    with db.mine(baskets, min_support=support) as result:
        assert 0 < len(found) <= 5000 and found == counts(result.itemsets())


def test_equal_baskets_with_no_support(db):
    baskets = [range(32), range(32), [99]]
    with pytest.raises(BudgetError, match=r"--max-length \d would fit"):
        db.mine(baskets)
    with db.mine(baskets, max_length=3) as result:
        assert len(result.itemsets()) == 32 + 496 + 4960


@pytest.mark.parametrize(
    ("baskets", "options"),
    [([range(22)] * 2 + [[99]], {"min_count": 2}), ([range(60)] * 3, {"top": 10})],
)
def test_rules_that_are_sure_to_be_too_many_are_refused_at_once(cli, tmp_path, baskets, options):
    (tmp_path / "b.dat").write_text("".join(" ".join(map(str, b)) + "\n" for b in baskets))
    ((name, value),) = options.items()
    command = ["rules", "b.dat", flag(name), value, "--save-sql", "run.sql"]
    refusal = cli(*command, code=3).stderr
    assert "Every combination of" in refusal and "--min-count 3" not in refusal
    assert re.search(r"--max-length [2-9] would fit", refusal)


@pytest.mark.parametrize(("size", "cause"), [(12_000, "max-basket-size"), (5_000, "Every comb")])
def test_a_few_huge_baskets_among_small_ones(db, size, cause):
    with pytest.raises(BudgetError, match=cause):
        db.mine([range(size)] * 3 + [[0]] * 200, min_count=3, max_length=2)


def test_many_rare_items_get_no_bit_for_every_basket(duck):
    duck.query("CREATE TABLE rare AS SELECT n AS tid, n % 5000 AS item FROM range(50000) AS t(n)")
    with apriori_sql.mine(duck.connection, table="rare", min_count=3) as result:
        assert "sparse start" in result.trace and len(result.itemsets()) == 5000


def test_top_needs_a_support_where_the_support_changes_the_meaning(db):
    with (
        db.mine(NORMAL, top=3) as result,
        pytest.raises(apriori_sql.InputError, match="needs a support"),
    ):
        result.itemsets(kind="maximal")
