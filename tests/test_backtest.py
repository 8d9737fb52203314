"""backtest and recommend --fill, compared with brute force."""

import random
import shlex
from collections import Counter
from datetime import date, timedelta
from hashlib import md5
from itertools import permutations

import pytest
from databases import ROOT
from test_related import shop

import apriori_sql
from apriori_sql import InputError, backtest, recommend

Z = 1.959963984540054
START = date(2026, 1, 1)


def wilson(k, n):
    middle, spread = k + Z * Z / 2, Z * (k * (n - k) / n + Z * Z / 4) ** 0.5
    return (middle - spread) / (n + Z * Z), (middle + spread) / (n + Z * Z)


def digest(text):
    return md5(str(text).encode()).hexdigest()


def by_sales(baskets):
    sold = Counter(item for basket in baskets for item in basket)
    return sorted(sold, key=lambda item: (-sold[item], item))


def scores(training, later, top=5, min_count=5, max_basket_size=100, fill=None):
    """`later` are baskets by their tids."""
    small = [basket for basket in training if len(basket) <= max_basket_size]
    sold = Counter(item for basket in small for item in basket)
    pairs = Counter(pair for basket in small for pair in permutations(basket, 2))
    rules = sorted(
        (-wilson(n, sold[x])[0], -n / sold[x], -n * len(small) / (sold[x] * sold[y]), y, x)
        for (x, y), n in pairs.items()
        if n >= min_count
    )
    lists = {"rules": [], "best sellers": []}
    for tid, basket in later.items():
        if len(basket) > 1:
            hidden = min(basket, key=lambda item: digest(f"{tid}/{item}"))
            seen = basket - {hidden}
            advised = [y for *_, y, x in rules if x in seen] + by_sales(training) * bool(fill)
            for method, items in (("rules", advised), ("best sellers", by_sales(training))):
                lists[method].append((hidden, [*dict.fromkeys(i for i in items if i not in seen)]))
    for method, made in lists.items():
        hits, n = sum(hidden in items[:top] for hidden, items in made), len(made)
        rates = map(pytest.approx, (hits / n, *wilson(hits, n)))
        yield method, n, sum(bool(items) for _, items in made), *rates


def dated(baskets, *more):
    """A basket a day."""
    return [
        (tid, item, START + timedelta(tid), *more)
        for tid, basket in enumerate(baskets)
        for item in basket or [None]
    ]


def results(db, lines, columns=("tid", "item", "day"), **options):
    with backtest(db.connection, table=db.table(lines, columns), **{"time": "day"} | options) as r:
        return [tuple(row.values()) for row in r]


def from_day(baskets, day, **options):
    return list(scores(baskets[:day], dict(list(enumerate(baskets))[day:]), **options))


def test_by_default_the_last_fifth_is_tested(every_db):
    baskets = shop(0)
    found = results(every_db, dated(baskets))
    assert found == from_day(baskets, 320)
    assert found[0][3] > found[1][3]


@pytest.mark.parametrize(
    "options", [{"top": 2, "min_count": 25}, {"max_basket_size": 4, "fill": "popular"}]
)
def test_with_options(db, options):
    baskets = shop(1)
    found = results(db, dated(baskets), split=START + timedelta(250), **options)
    assert found == from_day(baskets, 250, **options)


def test_with_no_time_the_tids_choose(db):
    baskets = shop(2)
    later = {tid: basket for tid, basket in enumerate(baskets) if digest(tid) < "33333333"}
    training = [basket for tid, basket in enumerate(baskets) if tid not in later]
    assert results(db, dated(baskets), time=None) == list(scores(training, later))


def test_each_segment_is_tested_on_its_own_rules(db):
    stores = {"north": shop(3), None: shop(4)}
    lines = [line for store, baskets in stores.items() for line in dated(baskets, store)]
    columns, split = ("tid", "item", "day", "store"), START + timedelta(300)
    found = results(db, lines, columns, by="store", split=split)
    assert found == [(store, *row) for store in stores for row in from_day(stores[store], 300)]


def test_nothing_after_the_split_is_learned(duck):
    """A bundle is new, and its baskets began before the split or have no time."""
    old = [(tid, item, 1) for tid in range(10) for item in "ab"]
    new = [(tid, *line) for tid in range(10, 30) for line in (("x", 1), ("y", 1), (None, 2))]
    untimed = [(tid, item, None) for tid in range(30, 50) for item in "xy"]
    found = results(duck, old + new + untimed, split=2)
    assert [row[:4] for row in found] == [("rules", 20, 0, 0), ("best sellers", 20, 20, 0)]


def test_an_item_that_is_only_ever_hidden_can_be_hit(db):
    lines = [(tid, item, tid) for tid in range(9) for item in (7, 8)]
    found = results(db, lines, split=8, labels={7: "tea", 8: "cake"})
    assert [row[:4] for row in found] == [("rules", 1, 1, 1), ("best sellers", 1, 1, 1)]


def test_an_excluded_item_is_neither_hidden_nor_advised(duck):
    baskets = shop(5)
    best = by_sales(baskets)[0]
    assert results(duck, dated(baskets), exclude=best) == from_day(
        [b - {best} for b in baskets], 320
    )


def test_categories_are_tested_when_rolled_up(duck):
    baskets, parents = shop(6), {f"i{n:02}": f"c{n // 2}" for n in range(30)}
    found = results(duck, dated(baskets), taxonomy=parents, roll_up=1)
    assert found == from_day([set(map(parents.get, basket)) for basket in baskets], 320)


def test_the_notice_says_how_to_mine_the_same_rules(cli):
    source = [ROOT / "examples/orders.csv", "--tid", "order_id", "--item", "product"]
    test = ["backtest", *source, "--time", "day", "--split", "2026-05-01"]
    mined = cli(*test, "--min-lift", "1.1", "--non-redundant", "--filter", "count > 6")
    mining, sort = mined.stderr.split("give `rules` ")[1].split(", and `recommend` ")
    cli("rules", *source, "--where", "day < '2026-05-01'", *shlex.split(mining), "-o", "r.csv")
    assert cli(*test, "--rules", "r.csv", "--sort", sort.split()[1][:-1]).stdout == mined.stdout


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"split": "soon"}, "Check --split"),
        ({"split": "2025-01-01"}, "no basket to learn from.* runs from 2026-01-01"),
        ({"split": "2030-01-01"}, "no basket of two items or more"),
        ({"split": "2026-03-01", "time": None}, "--split needs --time"),
        ({"taxonomy": {"a": "b"}}, "give it away"),
        ({"rules": "r.csv", "min_confidence": 0.5}, "--min-confidence is for mining"),
        ({"sort": "merit"}, "No column to sort by"),
    ],
)
def test_mistakes_are_named(db, options, said):
    with pytest.raises(InputError, match=said):
        results(db, dated(shop(7, 99)), **options)


def test_short_lists_are_filled_with_best_sellers(every_db):
    baskets = [*shop(8, 150), set(), {"new"}]
    random.Random(0).shuffle(baskets)
    table, popular = every_db.baskets(baskets), by_sales(baskets)
    with apriori_sql.mine(every_db.connection, table=table, min_count=8) as result:
        result.rules().into(f"{table}_rules")
    options = {"table": table, "rules": f"{table}_rules", "top": 4, "exclude": popular[1]}
    with recommend(every_db.connection, **options) as rows:
        plain = list(rows)
    expected = []
    for tid, basket in enumerate(baskets):
        own = [row for row in plain if row["tid"] == tid]
        taken = {*basket, popular[1], *(row["item"] for row in own)}
        more = enumerate((item for item in popular if item not in taken), len(own) + 1)
        no_rule = dict.fromkeys(["antecedent", "confidence", "lift"])
        expected += [*own, *({"tid": tid, "rank": n, "item": i} | no_rule for n, i in more)][:4]
    with recommend(every_db.connection, fill="popular", **options) as rows:
        assert (len(rows), list(rows)) == (4 * len(baskets), expected)


def test_one_basket_is_filled_from_the_rules_counts(every_db):
    baskets = [[1, 2]] * 3 + [[3, 4]] * 4 + [[4]]
    with apriori_sql.mine(baskets, min_count=2, labels={4: "tea"}) as result:
        options = {"rules": result.rules(), "basket": [1], "fill": "popular", "top": 10**12}
        with recommend(every_db.connection, **options) as rows:
            found = [(row["item"], row["item_code"], row["confidence"]) for row in rows]
        assert found == [("2", 2, 1), ("tea", 4, None), ("3", 3, None)]
        with recommend(**options, exclude="tea") as rows:
            assert [row["item"] for row in rows] == ["2", "3"]
        bare = options["rules"].to_arrow().select(["antecedent", "consequent", "confidence"])
    with pytest.raises(InputError, match="consequent_count"):
        recommend(**options | {"rules": bare})


def test_best_sellers_are_items_of_the_baskets_own_segment(db):
    lines = [(1, "a", "x"), (2, "a", "x"), (3, "b", "x"), (4, "c", None), (5, "d", None)]
    table, parents = db.table(lines, ("tid", "item", "store")), dict.fromkeys("abcd", "food")
    options = {"table": table, "by": "store", "taxonomy": parents}
    with apriori_sql.mine(db.connection, min_count=1, **options) as result:
        result.rules().into("none")
    with recommend(db.connection, rules="none", fill="popular", **options) as rows:
        assert [(row["tid"], row["item"]) for row in rows] == list(enumerate("bbadc", 1))
