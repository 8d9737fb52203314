"""--by, --taxonomy, --labels and --value."""

import random
import re
from datetime import date
from decimal import Decimal

import oracle
import pandas
import pytest
from databases import counts, splits

import apriori_sql

PARENTS = [("a", "X"), ("b", "X"), ("c", "Y"), ("b", "Y"), ("X", "TOP"), ("Y", "TOP"), ("d", "Z")]


def parents(item):
    return {parent for child, parent in PARENTS if child == item}


def ancestors(item):
    return {found for parent in parents(item) for found in {parent} | ancestors(parent)}


@pytest.mark.parametrize("kind", ["all", "closed", "maximal", "generators"])
def test_taxonomy(db, counting, kind):
    baskets = oracle.random_baskets(random.Random(len(kind)), 40, "abcde")
    extended = [basket.union(*map(ancestors, basket)) for basket in baskets]
    frequent = {
        items: count
        for items, count in oracle.itemsets(extended, 3).items()
        if not any(ancestors(item) & items for item in items)
    }
    taxonomy = db.table(PARENTS, ("child", "parent"))
    with db.mine(baskets, min_count=3, taxonomy=taxonomy, counting=counting, kind=kind) as result:
        assert counts(result.itemsets()) == oracle.of_kind(frequent, 40, kind)
        assert splits(result.rules(kind="all")) == oracle.rules(frequent, "1/2")


@pytest.mark.parametrize("steps", [1, 2, 3])
def test_roll_up(db, steps):
    baskets = rolled = oracle.random_baskets(random.Random(2), 40, "abcde")
    for _ in range(steps):
        rolled = [{up for item in basket for up in parents(item) or {item}} for basket in rolled]
    taxonomy = db.table(PARENTS, ("below", "above"))
    with db.mine(baskets, min_count=2, taxonomy=taxonomy, roll_up=steps) as result:
        assert counts(result.itemsets()) == oracle.itemsets(rolled, 2)


def test_taxonomy_keeps_integers_or_makes_text(db):
    for parent, expected in [(10, [[1], [10]]), ("ten", [["1"], ["ten"]])]:
        with db.mine([[1]], min_count=1, taxonomy=db.table([(1, parent)], "cp")) as result:
            assert [row["items"] for row in result.itemsets()] == expected


def test_a_cycle_is_an_error(db):
    taxonomy = db.table([*PARENTS, ("TOP", "a")], ("child", "parent"))
    with pytest.raises(apriori_sql.InputError, match="cycle through TOP, X, a"):
        db.mine(["ab"], min_count=1, taxonomy=taxonomy)


@pytest.mark.parametrize(
    "ring, message", [(20_000, "cycle through 0, 1, 2"), (20_001, "20,000 steps deep under 20000")]
)
def test_a_long_cycle_or_chain_is_refused(db, ring, message):
    steps = f"SELECT n AS child, (n + 1) % {ring} AS parent FROM generate_series(0, 19999) s (n)"
    db.query(f"CREATE TABLE steps AS {steps}")
    with pytest.raises(apriori_sql.InputError, match=message):
        db.mine([[0]], min_count=1, taxonomy="steps")


def test_a_deep_taxonomy_within_the_limit(db):
    with db.mine([[0]], min_count=1, taxonomy={n: n + 1 for n in range(50)}) as result:
        assert counts(result.itemsets()) == {frozenset([n]): 1 for n in range(51)}


def test_labels_never_merge_items(db):
    names = [(1, "tea"), (2, "tea"), (3, "Jam"), (3, "Jam"), (3, "?"), (5, "4"), (4, None)]
    labels = db.table(names, ("code", "title"))
    with db.mine([[1, 2, 3, 4, 5]], min_count=1, labels=labels, containing=3) as result:
        (whole,) = result.itemsets(min_length=5)
    assert whole["items"] == ["4", "4 (5)", "Jam", "tea (1)", "tea (2)"]


def check_value(db, kind):
    rng = random.Random(3)
    lines = [
        (tid % 2, tid // 2, item, rng.randint(-1, 4), Decimal(rng.randint(1, 999)) / 100)
        for tid, basket in enumerate(oracle.random_baskets(rng, 50, "abcde"))
        for item in sorted(basket)
        for _ in range(rng.choice([1, 1, 2]))
    ]
    table = db.table(lines, ("shop", "tid", "item", "quantity", "price"))

    def value(shop, whole, part):
        own = [line[1:] for line in lines if line[0] == shop]
        holding = set.intersection(*({tid for tid, it, *_ in own if it == item} for item in whole))
        return sum(n * price for tid, item, n, price in own if tid in holding and item in part)

    options = {"by": "shop", "value": "quantity * price", "sort": "value", "kind": kind}
    with apriori_sql.mine(db.connection, table=table, min_count=3, **options) as result:
        itemsets, rules = list(result.itemsets()), list(result.rules())
    assert itemsets and rules
    assert itemsets == sorted(itemsets, key=lambda row: (row["shop"], -row["value"]))
    for row in itemsets:
        assert row["value"] == value(row["shop"], row["items"], row["items"])
    for row in rules:
        whole = row["antecedent"] + row["consequent"]
        assert row["value"] == value(row["shop"], whole, whole)
        for side in ("antecedent", "consequent"):
            assert row[f"{side}_value"] == value(row["shop"], whole, row[side])


@pytest.mark.parametrize("kind", ["all", "maximal"])
def test_value(db, kind):
    check_value(db, kind)


@pytest.mark.parametrize("roll_up", [None, 1])
def test_a_line_under_two_categories_counts_once(every_db, roll_up):
    rng = random.Random(4)
    baskets = oracle.random_baskets(rng, 30, "abcde")
    lines = [(tid, it, rng.randint(-9, 99)) for tid, held in enumerate(baskets) for it in held]
    above = {it: (parents(it) or {it}) if roll_up else {it, *ancestors(it)} for it in "abcde"}

    def value(whole, part):
        held = [set().union(*map(above.get, basket)) >= set(whole) for basket in baskets]
        return sum(amount for tid, item, amount in lines if held[tid] and above[item] & set(part))

    options = {"taxonomy": PARENTS + PARENTS[:1], "roll_up": roll_up, "value": "amount"}
    options |= {"table": every_db.table(lines, ("tid", "item", "amount")), "max_length": 3}
    with apriori_sql.mine(every_db.connection, min_count=2, **options) as result:
        itemsets, rules = list(result.itemsets()), list(result.rules())
    assert ["X", "Y"] in [row["items"] for row in itemsets] and rules
    for row in itemsets:
        assert row["value"] == value(row["items"], row["items"])
    for row in rules:
        whole = row["antecedent"] + row["consequent"]
        left, both = value(whole, row["antecedent"]), value(whole, whole)
        found = (row["value"], row["antecedent_value"], row["consequent_value"])
        assert found == (both, left, both - left)


def test_a_tiny_segment_is_set_aside_and_named(db):
    rows = [("big", tid, item) for tid in range(20) for item in (1, 2)]
    table = db.table(rows + [("tiny", 0, item) for item in range(60)], ("shop", "tid", "item"))
    with apriori_sql.mine(db.connection, table=table, by="shop", min_support=0.1) as result:
        assert {row["shop"] for row in result.itemsets()} == {"big"}
        assert "1 segment where the support comes to one basket: tiny." in result.notices[0]


def test_statements_do_not_grow_with_segments(db):
    def statements(segments):
        rows = [(s, -s, tid, item) for s in range(segments) for tid in range(3) for item in "abc"]
        table = db.table(rows, ("store", "month", "tid", "item"))
        options = {"by": ["store", "month"], "min_count": 2, "counting": "sparse"}
        with apriori_sql.mine(db.connection, table=table, **options) as result:
            assert len(result.rules(top=5)) == 5 * segments
            return result.sql.count(";\n")

    assert statements(2) == statements(300)


def test_an_excluded_item_adds_nothing_to_its_category(db):
    options = {"taxonomy": db.table(PARENTS, "cp"), "roll_up": 1, "exclude": ["a", "Y"]}
    with db.mine(["a", "ab", "c"], min_count=1, **options) as result:
        assert (counts(result.itemsets()), result.baskets) == ({frozenset("X"): 1}, 3)


def test_exclude_under_a_taxonomy_goes_by_value_and_names_a_typo(db):
    options = {"taxonomy": db.table([("1.50", "cheap")], "cp"), "exclude": [1.5, 9]}
    with db.mine([[Decimal("1.5"), Decimal(2)]], min_count=1, **options) as result:
        assert counts(result.itemsets()) == {frozenset(["2"]): 1}
        assert result.notices[-1] == "No basket holds '9'. Check the spelling."


def test_a_number_is_named_by_its_value(db):
    with db.mine([[Decimal("1.5"), Decimal(2), Decimal(3)]], min_count=1, exclude=2.0) as result:
        found = result.itemsets(containing={1.5: 0, "x": 0}.keys(), min_length=2)
        assert [row["items"] for row in found] == [[Decimal("1.5"), 3]]
        assert result.notices == ["No basket holds 'x'. Check the spelling."]


def test_labels_from_a_column_and_segments_from_an_expression(db, tmp_path):
    rows = [(tid, date(2026, 1 + tid % 2, 5), 7, "tea") for tid in range(5)]
    columns = ("tid", "sold", "item", "title")
    file = tmp_path / "lines.csv"
    file.write_text("".join(",".join(map(str, row)) + "\n" for row in [columns, *rows]))
    options = {"by": "extract(month FROM sold) AS month", "labels": "title", "min_count": 1}
    for source, table in [(db.connection, db.table(rows, columns)), (file, None)]:
        with apriori_sql.mine(source, table=table, **options) as result:
            found = [(row["month"], row["items"], row["count"]) for row in result.itemsets()]
        assert found == [(1, ["tea"], 3), (2, ["tea"], 2)]


def test_labels_from_a_frame_and_labels_that_fit_nothing():
    labels = pandas.DataFrame({"item": ["a"], "name": ["apple"]})
    for basket, shown, notices in [("a", "apple", 0), ("b", "b", 1)]:
        with apriori_sql.mine([[basket]], min_count=1, labels=labels) as result:
            assert result.itemsets().head()[0]["items"] == [shown]
            assert len(result.notices) == notices


@pytest.mark.parametrize("options", [{}, {"consequent": "c"}, {"min_lift": 1.01}])
def test_an_empty_result_names_a_confidence_that_gives_rules(db, options):
    baskets = ["ab"] * 4 + ["ac"] * 2 + ["a", "b", "c"] * 7 + ["d"] * 20
    with db.mine(baskets, min_count=2, **options) as result:
        assert len(result.rules()) == 0
        (advised,) = re.findall(r"--min-confidence (\S+) gives some", result.notices[-1])
        assert float(advised) >= 0.15 and len(result.rules(min_confidence=advised)) > 0
