"""related and substitutes, compared with brute force."""

import math
import random
from collections import Counter
from itertools import permutations

import oracle
import pytest

from apriori_sql import BudgetError, InputError, related, substitutes


def shop(seed, count=400, items=30):
    """Baskets of a few themes, each with rare and common items."""
    rng = random.Random(seed)
    names = [f"i{n:02}" for n in range(items)]
    themes = [{item: rng.random() ** 2 for item in rng.sample(names, 8)} for _ in range(5)]
    return [
        {item for item, chance in rng.choice(themes).items() if rng.random() < chance}
        | set(rng.sample(names, rng.randrange(3)))
        for _ in range(count)
    ]


def tallies(baskets):
    singles = Counter(item for basket in baskets for item in basket)
    return singles, Counter(pair for basket in baskets for pair in permutations(basket, 2))


def likelihood_ratio(both, a, c, n):
    cells = [(both, a, c), (a - both, a, n - c), (c - both, n - a, c)]
    cells.append((n - a - c + both, n - a, n - c))
    return 2 * sum(k * math.log(k * n / row / column) for k, row, column in cells if k)


def best_of_each(rows, top):
    """Rows of (item, merit, other, ...) as (item, rank, other, ...)."""
    seen = Counter()
    for item, _, *rest in sorted(rows, key=lambda row: (row[0], -row[1], row[2])):
        seen[item] += 1
        if seen[item] <= top:
            yield item, seen[item], *rest


def companions(baskets, top=5, min_count=5, min_lift=None, min_confidence=0, sort="confidence"):
    (singles, pairs), n, rows = tallies(baskets), len(baskets), []
    for (x, y), both in pairs.items():
        a, c = singles[x], singles[y]
        found = {"count": both, "confidence": both / a, "lift": both * n / (a * c)}
        if min_lift is None:
            passes = found["lift"] > 1 and likelihood_ratio(both, a, c, n) >= 10.83
        else:
            passes = found["lift"] >= min_lift
        if passes and both >= min_count and both / a >= min_confidence:
            rows.append((x, found[sort], y, *found.values()))
    return list(best_of_each(rows, top))


def rivals(baskets, top=5, min_count=5, min_similarity=0.25, sharers=100):
    (singles, pairs), n, company, rows = tallies(baskets), len(baskets), {}, []
    excesses = {
        x: {
            y: (pairs[x, y] * n - a * c) / math.sqrt(a * c * n)
            for y, c in singles.items()
            if pairs[x, y] >= min_count and pairs[x, y] * n > a * c
        }
        for x, a in singles.items()
    }
    closest = {x: sorted(ys, key=lambda y: (-ys[y], y)) for x, ys in excesses.items()}
    for x, excess in excesses.items():
        kept = [y for y in closest[x][:50] if x in closest[y][:sharers]]
        company[x] = {y: excess[y] / math.hypot(*map(excess.get, kept)) for y in kept}
    for x, y in permutations(singles, 2):
        a, c, both = singles[x], singles[y], pairs[x, y]
        cosine = round(sum(w * company[y].get(z, 0) for z, w in company[x].items()), 9)
        if cosine >= min_similarity and both <= a * c / n / 2:
            at_most = float(1 - oracle.fisher(both + 1, a, c, n))
            merit = cosine * (1 - (both + 0.5) / (a * c / n + 1))
            rows.append((x, merit, y, both, a * c / n, cosine, at_most))
    return list(best_of_each(rows, top))


def answer(command, db, table, **options):
    with command(db.connection, table=table, **options) as rows:
        return [tuple(row.values()) for row in rows]


def close_to(rows):
    assert rows
    return [tuple(pytest.approx(v) if isinstance(v, float) else v for v in row) for row in rows]


def test_related_by_default(every_db):
    baskets = shop(0)
    assert answer(related, every_db, every_db.baskets(baskets)) == close_to(companions(baskets))


@pytest.mark.parametrize(
    "options",
    [
        {"top": 2, "min_count": 2, "sort": "lift"},
        {"top": 50, "min_lift": 0, "min_count": 1},
        {"min_lift": 1.5, "min_confidence": 0.25, "sort": "count"},
    ],
)
def test_related_with_options(db, options):
    baskets = shop(1)
    found = answer(related, db, db.baskets(baskets), **options)
    assert found == close_to(companions(baskets, **options))


def test_substitutes_by_default(every_db):
    baskets = shop(2)
    assert answer(substitutes, every_db, every_db.baskets(baskets)) == close_to(rivals(baskets))


def test_an_item_is_known_by_its_most_telling_companions(db, monkeypatch):
    monkeypatch.setattr("apriori_sql.analyses.substituting.SHARERS", 25)
    baskets, options = shop(3, 300, 90), {"min_count": 1, "top": 3, "min_similarity": 0.1}
    found = answer(substitutes, db, db.baskets(baskets), **options)
    assert found == close_to(rivals(baskets, sharers=25, **options))


@pytest.mark.parametrize(("command", "expected"), [(related, companions), (substitutes, rivals)])
def test_each_segment_has_its_own_sheet(db, command, expected):
    stores = {"north": shop(4), None: shop(5)}
    lines = [
        (tid, item, store)
        for store, baskets in stores.items()
        for tid, basket in enumerate(baskets)
        for item in basket or [None]
    ]
    found = answer(command, db, db.table(lines, ("tid", "item", "store")), by="store")
    assert found == close_to([(s, *row) for s in stores for row in expected(stores[s])])


@pytest.mark.parametrize("seed", range(3))
def test_two_brands_of_a_product_are_each_others_first_substitute(duck, seed):
    baskets, rng = shop(seed, 2000), random.Random(seed)
    product = tallies(baskets)[0].most_common()[3][0]
    branded = [{rng.choice("AB") if i == product else i for i in basket} for basket in baskets]
    found = answer(substitutes, duck, duck.baskets(branded), top=1)
    assert [row[:4] for row in found[:2]] == [("A", 1, "B", 0), ("B", 1, "A", 0)]


def test_an_item_is_no_substitute_for_its_category(duck):
    taxonomy = [(f"i{n:02}", f"c{n // 2}") for n in range(30)]
    parents = duck.table(taxonomy, ("child", "parent"))
    found = answer(substitutes, duck, duck.baskets(shop(6)), taxonomy=parents, top=99)
    assert found
    assert not {(row[0], row[2]) for row in found} & set(taxonomy)


def test_independent_items_are_not_related(duck):
    rng = random.Random(0)
    table = duck.baskets([{i for i in range(12) if rng.random() < 0.3} for _ in range(1000)])
    with related(duck.connection, table=table) as rows:
        assert not len(rows)
        assert "--min-lift 1" in rows.notices[-1]


def test_labels_come_beside_the_codes(db):
    table, labels = db.baskets([{1, 2}] * 9 + [{3}] * 9), {1: "tea"}
    with related(db.connection, table=table, labels=labels, measure="p_value,improvement") as rows:
        assert rows.head(1) == [
            {"item": 1, "item_name": "tea", "rank": 1, "related": 2, "related_name": "2"}
            | {"count": 9, "confidence": 1, "lift": 2, "improvement": 0.5}
            | {"p_value": pytest.approx(1 / math.comb(18, 9))}
        ]


def test_a_filter_comes_before_the_ranking(duck):
    baskets = shop(7)
    found = answer(related, duck, duck.baskets(baskets), filter="lift >= 2", min_lift=0, top=2)
    assert found == close_to(companions(baskets, min_lift=2, top=2))


def test_one_customers_habit_can_be_left_out(db):
    lines = [
        (t, i, "ann" if t < 9 else f"c{t % 3}") for t in range(18) for i in ("ab", "cd")[t // 9]
    ]
    table = db.table(lines, ("tid", "item", "buyer"))
    found = answer(related, db, table, customer="buyer", min_customers=2)
    assert found == [("c", 1, "d", 9, 1, 2, 3), ("d", 1, "c", 9, 1, 2, 3)]


def test_the_worst_may_come_first(duck):
    found = answer(related, duck, duck.baskets(shop(7)), sort="lift:asc", top=1)
    every = companions(shop(7), top=99, sort="lift")
    assert {row[0]: row[-1] for row in found} == pytest.approx({row[0]: row[-1] for row in every})


@pytest.mark.parametrize("command", [related, substitutes])
def test_mistakes_are_named(duck, command):
    table = duck.baskets(shop(8))
    for options, said in (
        ({"sort": "cuont"}, "Did you mean count"),
        ({"sort": "rank"}, "No column to sort by"),
        ({"where": "FALSE"}, "no baskets"),
        ({"min_rows": 999}, "--min-rows is 999"),
        ({"filter": "nothing > 1"}, "Check --filter"),
        ({"by": "(tid % 2) AS rank"}, "name of a result column"),
    ):
        with pytest.raises(InputError, match=said):
            command(duck.connection, table=table, **options)
    with pytest.raises(BudgetError) as refusal:
        command(duck.connection, table=table, max_itemsets=40)
    assert "--max-length" not in str(refusal.value)
