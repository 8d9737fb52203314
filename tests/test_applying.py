"""recommend, evaluate and supporting_baskets, compared with brute force."""

import math
import random
from decimal import Decimal
from fractions import Fraction

import oracle
import pytest
from databases import splits

import apriori_sql
from apriori_sql import InputError, evaluate, recommend, supporting_baskets
from apriori_sql.sources.opening import open_source

ITEMS = ["it's", 'say "hi"', "100%", "back\\slash", "牛奶", "a, b", ":items", "007", "7"]
SEGMENTED = ("tid", "item", "store")


@pytest.fixture(params=["duck", "postgres", "inline"])
def db(request, monkeypatch):
    if request.param != "inline":
        return request.getfixturevalue(request.param)

    def open_inline(*arguments):
        source = open_source(*arguments)
        source.engine.inline = True
        return source

    monkeypatch.setattr("apriori_sql.run.open_source", open_inline)
    return request.getfixturevalue("postgres")


def mined(db, table, **options):
    """Rules, stored as the table `rules`."""
    with apriori_sql.mine(db.connection, table=table, **{"min_count": 2} | options) as result:
        result.rules().into("rules", replace=True)
        return list(result.rules())


def run(function, db, table=None, **options):
    with function(db.connection, **{"table": table, "rules": "rules"} | options) as rows:
        found = list(rows)
        assert len(rows) == len(found)
        return found


def notices(function, db, table=None, **options):
    with function(db.connection, table=table, rules="rules", **options) as rows:
        return " ".join(rows.notices)


def advice(rules, basket, top=5, sort="confidence", exclude=()):
    offers = sorted(
        (-r[sort], -r["confidence"], -r["lift"], item, len(r["antecedent"]), r["antecedent"])
        for r in rules
        if set(r["antecedent"]) <= basket
        for item in set(r["consequent"]) - basket - set(exclude)
    )
    best = {}
    for _, confidence, lift, item, _, antecedent in offers:
        best.setdefault(item, (item, antecedent, -confidence, -lift))
    return [(rank, *offer) for rank, offer in enumerate(best.values(), 1)][:top]


def advised(rules, baskets, **options):
    return [
        (tid, *offer)
        for tid, basket in enumerate(baskets)
        for offer in advice(rules, basket, **options)
    ]


def cells(rows, count=6):
    return [tuple(row.values())[:count] for row in rows]


def recount(rules, baskets):
    sides = [(frozenset(rule["antecedent"]), frozenset(rule["consequent"])) for rule in rules]
    return {
        (a, c): tuple(sum(items <= basket for basket in baskets) for items in (a | c, a, c))
        for a, c in sides
    }


def supporters(rules, baskets):
    return sorted(
        (rule["antecedent"], rule["consequent"], tid)
        for rule in rules
        for tid, basket in enumerate(baskets)
        if {*rule["antecedent"], *rule["consequent"]} <= basket
    )


def scattered(rng, count, items):
    return [set(rng.sample(items, rng.randint(0, len(items) - 1))) for _ in range(count)]


@pytest.mark.parametrize(
    "seed, options",
    [(1, {}), (2, {"top": 1}), (3, {"top": 2, "sort": "count", "exclude": ITEMS[:2]})],
)
def test_all_three_against_the_oracle(db, seed, options):
    rng = random.Random(seed)
    old = db.baskets(oracle.random_baskets(rng, 40, ITEMS))
    rules = mined(db, old, min_count=4, min_confidence=0.3, max_length=4)
    new = scattered(rng, 30, [*ITEMS[1:], "new"])
    table = db.baskets([*basket, *sorted(basket)[:1]] for basket in new)
    expected = advised(rules, new, **options)
    assert len(expected) > 20
    assert cells(run(recommend, db, table, **options)) == expected
    assert splits(run(evaluate, db, table)) == recount(rules, new)
    found = run(supporting_baskets, db, table)
    assert [(r["antecedent"], r["consequent"], r["tid"]) for r in found] == supporters(rules, new)
    basket = max(new, key=lambda basket: len(advice(rules, basket, **options)))
    one = cells(run(recommend, db, basket=basket, **options))
    assert [row[1:] for row in one] == advice(rules, basket, **options)


def test_long_menus_are_cut_without_losing_an_offer(duck):
    rng = random.Random(4)
    items = list(range(40))
    rules = mined(duck, duck.baskets(scattered(rng, 60, items)), max_length=2, min_confidence=0)
    new = [set(rng.sample(items, rng.choice([1, 2, 5, 20, 38]))) for _ in range(60)]
    assert cells(run(recommend, duck, duck.baskets(new), top=3)) == advised(rules, new, top=3)


def test_evaluating_on_the_same_baskets_gives_the_mined_measures(db):
    table = db.baskets(oracle.random_baskets(random.Random(5), 50, ITEMS[:5]))
    rules = mined(db, table, measure="all")
    again = run(evaluate, db, table, measure="all")
    assert len(rules) > 10
    for old, new in zip(rules, again, strict=True):
        del old["improvement"]
        kept = ("support", "confidence", "lift", "count", "antecedent_count", "consequent_count")
        originals = {f"original_{name}": old[name] for name in kept}
        assert new == old | originals | {"p_value": pytest.approx(old["p_value"])}


def test_rules_that_no_longer_occur_are_kept(db):
    mined(db, db.baskets(["ab", "ab", "cd", "cd"]))
    table = db.baskets(["a", "b", "c", "x"])
    rows = run(evaluate, db, table, measure="all")
    names = ("support", "confidence", "lift", "leverage", "conviction", "p_value", "lift_low")
    assert [(*row["antecedent"], *(row[name] for name in names)) for row in rows] == [
        ("a", 0, 0, 0, -1 / 16, 0.75, 1, None),
        ("b", 0, 0, 0, -1 / 16, 0.75, 1, None),
        ("c", 0, 0, None, 0, None, None, None),
        ("d", 0, None, None, 0, None, None, None),
    ]
    assert not any(math.isnan(v) for row in rows for v in row.values() if isinstance(v, float))
    assert "1 of the rules' items is in no basket: d." in notices(evaluate, db, table)
    with pytest.raises(InputError, match="no baskets"):
        run(evaluate, db, table, where="1 = 0")
    weaker = run(evaluate, db, table, filter="lift < original_lift", sort="original_lift", top=1)
    assert [row["antecedent"] for row in weaker] == [["a"]]


def by_store(db, stores):
    rows = [
        (tid, item, store)
        for store, baskets in stores.items()
        for tid, basket in enumerate(baskets)
        for item in basket or [None]
    ]
    return db.table(rows, SEGMENTED)


def of_store(rows, store):
    return [{k: v for k, v in row.items() if k != "store"} for row in rows if row["store"] == store]


def test_rules_hold_only_in_their_segment(db):
    rng, items = random.Random(6), ITEMS[:5]
    old = {store: oracle.random_baskets(rng, 20, items) for store in ("north", "gone", None)}
    new = {store: scattered(rng, 15, items) for store in ("north", "opened", None)}
    rules, table = mined(db, by_store(db, old), by="store"), by_store(db, new)
    offers, counted = (run(f, db, table, by="store") for f in (recommend, evaluate))
    held, one = run(supporting_baskets, db, table, by="store"), run(recommend, db, basket=items[:2])
    for store in (*old, "opened"):
        own, baskets = of_store(rules, store), new.get(store, [])
        assert cells(of_store(offers, store)) == advised(own, baskets)
        assert splits(of_store(counted, store)) == recount(own, baskets)
        assert sorted((*row[1:], row[0]) for row in cells(of_store(held, store))) == supporters(
            own, baskets
        )
        assert [row[1:] for row in cells(of_store(one, store))] == advice(own, set(items[:2]))
    said = notices(evaluate, db, table, by="store")
    assert "rules but no baskets: gone." in said and "baskets but no rules: opened." in said
    with pytest.raises(InputError, match="Add --by store"):
        run(recommend, db, table)


def test_plain_rules_are_recounted_in_every_segment(db):
    rng = random.Random(7)
    rules = mined(db, db.baskets(oracle.random_baskets(rng, 20, ITEMS[:4])))
    new = {store: scattered(rng, 10 + store, ITEMS[:4]) for store in (1, 2)}
    rows = run(evaluate, db, by_store(db, new), by="store")
    for store, baskets in new.items():
        assert splits(of_store(rows, store)) == recount(rules, baskets)
        for row in of_store(rows, store):
            assert row["support"] == float(Fraction(row["count"], len(baskets)))


@pytest.mark.parametrize("roll_up", [None, 1])
def test_taxonomy(db, roll_up):
    rng = random.Random(8)
    parent = {"a": "X", "b": "X", "c": "Y", "d": "Y", "X": "Z"}
    above = {"a": "XZ", "b": "XZ", "c": "Y", "d": "Y"}
    options = {"taxonomy": db.table(parent.items(), ("child", "parent")), "roll_up": roll_up}
    rules = mined(db, db.baskets(scattered(rng, 30, list("abcde"))), **options)
    new = scattered(rng, 20, list("abcde"))
    table = db.baskets(new)
    if roll_up:
        seen = [{parent.get(item, item) for item in basket} for basket in new]
    else:
        seen = [basket.union(*(above.get(item, "") for item in basket)) for basket in new]
    assert cells(run(recommend, db, table, **options)) == advised(rules, seen)
    assert splits(run(evaluate, db, table, **options)) == recount(rules, seen)
    one = cells(run(recommend, db, basket="a", **options))
    assert [row[1:] for row in one] == advice(rules, {"X"} if roll_up else set("aXZ"))
    assert "--taxonomy" in notices(recommend, db, table)


@pytest.mark.parametrize("mined_with_labels", [True, False])
def test_labels(db, mined_with_labels):
    rng = random.Random(9)
    labels = db.table([(1, "tea"), (2, "tea"), (3, "jam")], ("item", "name"))
    name = {1: "tea (1)", 2: "tea (2)", 3: "jam", 4: "4"}
    old, new = db.baskets(scattered(rng, 30, [*name])), scattered(rng, 20, [*name])
    rules = mined(db, old, labels=labels, min_confidence=0)
    table, named = db.baskets(new), [{name[item] for item in basket} for basket in new]
    if not mined_with_labels:
        mined(db, old, min_confidence=0)
    assert cells(run(recommend, db, table, labels=labels)) == advised(rules, named)
    assert splits(run(evaluate, db, table, labels=labels)) == recount(rules, named)
    for basket in ([3], ["jam"]):
        one = cells(run(recommend, db, basket=basket, labels=labels))
        assert [row[1:] for row in one] == advice(rules, {"jam"})


def test_codes_and_labels_name_the_same_items(db):
    table, labels = db.baskets([[1, 2], [1, 2], [1]]), db.table([(1, "tea"), (2, "jam")])
    mined(db, table, labels=labels)
    assert [row["item"] for row in run(recommend, db, table, labels=labels)] == ["jam"]
    for item in (2, "jam"):
        assert not run(recommend, db, table, labels=labels, exclude=item)
    rule = {"rules": None, "antecedent": "tea", "consequent": 2}
    assert len(run(supporting_baskets, db, table, labels=labels, **rule)) == 2


def test_an_excluded_number_goes_by_its_value(db):
    table = db.baskets([[Decimal(2), Decimal("1.5")]] * 2 + [[Decimal(2)]])
    mined(db, table)
    assert len(run(recommend, db, table)) == 1
    assert not run(recommend, db, table, exclude=1.5)


def test_a_rule_spelled_out(db):
    lines = [(1, "x", 5), (1, "x", 6), (1, "y", 5), (2, "x", 5), (2, "x", 6), (2, "x", 7)]
    table = db.table(lines, ("day", "till", "item"))
    rows = run(
        supporting_baskets, db, table, rules=None, tid=["day", "till"], antecedent=6, consequent=5
    )
    assert rows == [
        {"day": day, "till": "x", "antecedent": [6], "consequent": [5]} for day in (1, 2)
    ]


def test_a_filter_picks_the_rules(db):
    baskets = scattered(random.Random(10), 30, ITEMS[:5])
    table = db.baskets(baskets)
    strong = [rule for rule in mined(db, table) if rule["lift"] > 1.2]
    assert cells(run(recommend, db, table, filter="lift > 1.2")) == advised(strong, baskets)
    assert run(recommend, db, table, filter="lift < 0") == []
    assert "no rules" in notices(recommend, db, table, filter="lift < 0")


@pytest.mark.parametrize(
    "antecedent, options, message",
    [
        ("[a]", {}, "(?i)json"),
        ("[]", {}, "no antecedent"),
        ('["a",null]', {}, "NULL as an item"),
        (str(list(range(200))), {}, "201 items"),
        ('["a"]', {"sort": "lfit"}, "Did you mean lift"),
        ('["a"]', {"filter": "lfit > 1"}, "--filter"),
        ('["a"]', {"min_support": 0.1}, "does not apply"),
        ('["a"]', {"basket": "a"}, "takes the place"),
        ('["a"]', {"by": "store"}, "not mined by it"),
    ],
)
def test_bad_input_is_refused(db, antecedent, options, message):
    columns = ("antecedent", "consequent", "confidence", "lift")
    rules = db.table([(antecedent, '["b"]', 1.0, 1.0)], columns)
    with pytest.raises(InputError, match=message):
        run(recommend, db, by_store(db, {"north": ["ab"]}), rules=rules, **options)


def test_items_of_another_type_are_refused(db):
    mined(db, db.baskets(["ab", "ab"]))
    with pytest.raises(InputError, match=r"(?s)not of the baskets' type.*--labels"):
        run(evaluate, db, db.baskets([[1.5]]))


def test_the_script_replays_and_closing_leaves_nothing(duck):
    table = duck.baskets(scattered(random.Random(11), 20, ITEMS[:5]))
    mined(duck, table)
    for function in (recommend, evaluate, supporting_baskets):
        before = duck.query("SHOW TABLES")
        with function(duck.connection, table=table, rules="rules") as rows:
            expected, script = cells(rows, None), rows.sql
        assert duck.query("SHOW TABLES") == before
        assert duck.query(script) == expected != []
