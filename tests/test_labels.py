"""Labels show names, and the codes behind them keep each item's identity."""

import random
from decimal import Decimal

import oracle
import pytest
from databases import counts, splits

import apriori_sql
from apriori_sql import InputError, evaluate, recommend, supporting_baskets

NAMES = {1: "tea", 2: "tea", 3: "jam", 5: "4"}
SHOWN = {1: "tea (1)", 2: "tea (2)", 3: "jam", 4: "4", 5: "4 (5)"}
BASKETS = oracle.random_baskets(random.Random(1), 40, list(SHOWN))
FORMATS = ["csv", "json", "jsonl", "parquet", "xlsx"]


def by_code(rows):
    return [
        row | {"antecedent": row["antecedent_codes"], "consequent": row["consequent_codes"]}
        for row in rows
    ]


def period(db, *names):
    lines = [(tid, item, name) for tid in (1, 2) for item, name in names]
    return {"table": db.table(lines, ("tid", "item", "title")), "labels": "title"}


def found(function, db, **options):
    with function(db.connection, **options) as rows:
        return list(rows)


def test_results_end_with_the_codes_in_the_order_of_the_names(every_db):
    source = {"table": every_db.baskets(BASKETS), "labels": NAMES}
    with apriori_sql.mine(every_db.connection, min_count=2, max_length=3, **source) as result:
        itemsets, rules = list(result.itemsets()), list(result.rules())
        again = found(evaluate, every_db, rules=result.rules(), table=source["table"])
    frequent = {s: n for s, n in oracle.itemsets(BASKETS, 2).items() if len(s) <= 3}
    assert counts(row | {"items": row["item_codes"]} for row in itemsets) == frequent
    assert all(row["items"] == [SHOWN[code] for code in row["item_codes"]] for row in itemsets)
    assert list(itemsets[0])[-1] == "item_codes"
    for rows in (rules, again):
        assert list(rows[0])[-2:] == ["antecedent_codes", "consequent_codes"]
        assert splits(by_code(rows)) == oracle.rules(frequent, "1/2")
        assert all(r["antecedent"] == [SHOWN[c] for c in r["antecedent_codes"]] for r in rows)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.slow
def test_saved_rules_follow_a_product_that_was_renamed(db, tmp_path, format):
    path = tmp_path / f"rules.{format}"
    old = period(db, ("007", "tea"), ("7", "jam"))
    with apriori_sql.mine(db.connection, min_count=2, **old) as result:
        result.rules().save(path)
    # The old names now belong to other products.
    new = period(db, ("007", "green tea"), ("7", "jelly"), ("8", "tea"), ("9", "tea"))
    for labels, names in [("title", ["green tea", "jelly"]), (None, ["jam", "tea"])]:
        rows = found(evaluate, db, rules=path, table=new["table"], labels=labels)
        assert [(*row["antecedent"], row["count"]) for row in rows] == [(n, 2) for n in names]
    for basket in ("tea", "007"):
        (row,) = found(recommend, db, rules=path, basket=basket)
        assert (row["item"], row["item_code"], row["antecedent_codes"]) == ("jam", "7", ["007"])
    assert not found(recommend, db, rules=path, basket="tea", exclude="jam")


def test_rules_with_names_and_no_codes(every_db):
    db = every_db

    def saved(antecedent):
        rule = [(f'["{antecedent}"]', '["jam"]', 1.0)]
        return db.table(rule, ("antecedent", "consequent", "confidence"))

    renamed = period(db, (1, "tea"), (3, "jam "), (3, "jelly"), (3, "jelly"))
    (row,) = found(evaluate, db, rules=saved("tea (1)"), **renamed)
    assert (row["antecedent"], row["consequent"], row["count"]) == (["tea"], ["jelly"], 2)
    assert (row["antecedent_codes"], row["consequent_codes"]) == ([1], [3])
    shared = period(db, (1, "tea"), (2, "tea"), (2, "tea"), (3, "jam"))
    with evaluate(db.connection, rules=saved("tea"), **shared) as rows:
        assert [(row["antecedent"], row["count"]) for row in rows] == [(["tea (2)"], 2)]
        assert "the label tea, as 1 and 2 do" in rows.notices[0]


@pytest.mark.parametrize(
    "name, codes", [("jam", {3}), ("tea", {1, 2}), ("tea (2)", {2}), ("4", {4}), ("4 (5)", {5})]
)
def test_options_take_a_label_or_a_code(db, name, codes):
    source = {"table": db.baskets(BASKETS), "labels": NAMES, "min_count": 2}
    frequent = oracle.itemsets(BASKETS, 2)
    rules = oracle.rules(frequent, "1/2")
    with apriori_sql.mine(db.connection, containing=name, **source) as result:
        sets = {frozenset(row["item_codes"]) for row in result.itemsets()}
        assert sets == {items for items in frequent if items & codes}
        for place, side in enumerate(["antecedent", "consequent"]):
            chosen = splits(by_code(result.rules(**{side: name})))
            assert chosen == {rule: n for rule, n in rules.items() if rule[place] & codes}
        assert not result.notices
    with apriori_sql.mine(db.connection, exclude=[name, "tae"], **source) as result:
        sets = {frozenset(row["item_codes"]) for row in result.itemsets()}
        assert sets == {items for items in frequent if not items & codes}
        assert result.notices == ["No basket holds 'tae'. Check the spelling."]


def test_a_label_is_excluded_from_its_category_also_in_evaluate(every_db):
    source = {"table": every_db.baskets(BASKETS), "labels": NAMES, "exclude": "jam"}
    source["taxonomy"] = {1: 10, 3: 10}
    baskets = [(basket - {3}) | ({10} if 1 in basket else set()) for basket in BASKETS]
    frequent = {s: n for s, n in oracle.itemsets(baskets, 2).items() if len(s) < 3 and s != {1, 10}}
    with apriori_sql.mine(every_db.connection, min_count=2, max_length=2, **source) as result:
        rules = result.rules()
        again = found(evaluate, every_db, rules=rules, **source)
        assert splits(by_code(rules)) == splits(by_code(again)) == oracle.rules(frequent, "1/2")
        assert not result.notices


def test_a_script_takes_labels_too(duck):
    labels = duck.table(NAMES.items(), ("item", "name"))
    options = {"table": duck.baskets(BASKETS), "labels": labels, "min_count": 2}
    script = apriori_sql.sql(**options, rules=False, max_length=1, exclude="tea")
    assert sorted(row[-1] for row in duck.query(script)) == [[3], [4], [5]]


def test_a_typed_basket_and_a_typed_rule_take_labels(db):
    source = {"table": db.baskets([[1, 3], [2, 3]]), "labels": NAMES}
    rules = db.table([("[10]", "[3]", 1.0)], ("antecedent", "consequent", "confidence"))
    (row,) = found(recommend, db, rules=rules, basket="tea (1)", labels=NAMES, taxonomy={1: 10})
    assert (row["item"], row["item_code"]) == ("jam", 3)
    (row,) = found(supporting_baskets, db, antecedent="tea (2)", consequent=3, **source)
    assert list(row.values()) == [1, ["tea (2)"], ["jam"], [2], [3]]
    with pytest.raises(InputError, match="Give the code"):
        found(supporting_baskets, db, antecedent="tea", consequent=3, **source)


@pytest.mark.parametrize("code", [101.0, 5012345678900.0, 1e16, 0.00001, Decimal("1.50")])
def test_a_number_finds_its_label_and_category_by_value(every_db, code):
    key = f"{Decimal(str(code)).normalize():f}"
    options = {"labels": {key: "tea"}, "taxonomy": {key: "drinks"}, "max_length": 1}
    with every_db.mine([[code]], min_count=1, **options) as result:
        shown = [(*row["items"], *row["item_codes"]) for row in result.itemsets()]
    assert shown == [("drinks", "drinks"), ("tea", key)]


def test_equal_numerics_are_one_item_and_long_ones_differ(postgres):
    long = Decimal("89014103211118510720")
    items = [Decimal(1), Decimal("1.0"), Decimal("1.00"), long, long + 1]
    postgres.create("lines", ["tid", "item"], ["int", "numeric"], enumerate(items))
    options = {"table": "lines", "min_count": 1, "exclude": long, "taxonomy": {"1.0": "one"}}
    with apriori_sql.mine(postgres.connection, **options) as result:
        found = {row["items"][0]: row["count"] for row in result.itemsets()}
    assert found == {"1": 3, "one": 3, str(long + 1): 1}


def test_the_terminal_shows_names_and_no_codes(cli, tmp_path):
    (tmp_path / "lines.csv").write_text("tid,item,title\n1,901,tea\n1,902,jam\n")
    options = ("--labels", "title", "--min-count", 1, "--format", "table")
    shown = cli("rules", "lines.csv", *options).stdout
    assert "tea" in shown and "901" not in shown and "codes" not in shown
