"""Expressions, sessions, sizes, --next and --min-customers, compared with brute force."""

import csv
import random
from collections import defaultdict
from datetime import date, timedelta
from itertools import pairwise

import oracle
import psycopg
import pytest
from databases import counts, splits

import apriori_sql
from apriori_sql import InputError, mine

COLUMNS = ("tid", "item", "who", "day", "shop", "price")
HISTORY = {"customer": "who", "time": "day"}
NEXT = {**HISTORY, "next": True, "min_count": 2, "min_confidence": 0.3}


def shop(seed, items="abcd"):
    """Lines with repeats, ties in time, empty baskets, and NULL customers, days and shops."""
    rng, lines = random.Random(seed), []
    for tid in range(70):
        who = rng.choice([*range(6), None])
        day = date(2024, 1, 1) + timedelta(rng.randrange(40)) if rng.random() < 0.95 else None
        where = rng.choice(["x", "x", None])
        for item in rng.choices(items, k=rng.randrange(6)) or [None]:
            lines.append((tid, item, who, day, where, rng.randrange(1, 9)))
    return lines


def baskets_of(lines):
    baskets = defaultdict(set)
    for tid, item, *_ in lines:
        baskets[tid] |= {item} - {None}
    return baskets


def histories(lines):
    """Each customer's (day, tid), in order."""
    visits = defaultdict(set)
    for tid, _, who, day, *_ in lines:
        if who is not None and day:
            visits[who].add((day, tid))
    return {who: sorted(each) for who, each in visits.items()}


def sessions_of(lines, gap):
    baskets, sessions = baskets_of(lines), []
    for visits in histories(lines).values():
        for before, (day, tid) in pairwise([None, *visits]):
            if not before or (day - before[0]).days > gap:
                sessions.append(set())
            sessions[-1] |= baskets[tid]
    return sessions


def pairs_of(lines, within=99):
    """(customer, first tid, next tid)"""
    return [
        (who, first, second)
        for who, visits in histories(lines).items()
        for (day, first), (later, second) in pairwise(visits)
        if (later - day).days <= within
    ]


def next_rules(lines, within=99, min_count=2, confidence="0.3"):
    baskets = baskets_of(lines)
    both = [
        {(0, item) for item in baskets[first]} | {(1, item) for item in baskets[second]}
        for _, first, second in pairs_of(lines, within)
    ]
    rules = oracle.rules(oracle.itemsets(both, min_count), confidence)
    return {
        (frozenset(item for _, item in left), frozenset(item for _, item in right)): numbers
        for (left, right), numbers in rules.items()
        if not any(side for side, _ in left) and all(side for side, _ in right)
    }


def found(db, lines, what="itemsets", /, **options):
    with mine(db.connection, table=db.table(lines, COLUMNS), **options) as result:
        return list(getattr(result, what)())


def scripted(db, table, **options):
    script = apriori_sql.sql(db.name, table=table, max_length=4, **options)
    if db.name == "spark":
        return db.replay(script)
    db.connection.execute(apriori_sql.sql(db.name, table=table, max_length=4, into="o", **options))
    cursor = db.connection.execute("SELECT * FROM o")
    rows = [
        dict(zip([c[0] for c in cursor.description], r, strict=True)) for r in cursor.fetchall()
    ]
    db.query("DROP TABLE o")
    return rows


# Expressions and --query


def test_tid_and_item_may_be_expressions(db):
    lines = shop(1, "aAbBc")
    merged = [(tid // 2, item and item.upper()) for tid, item, *_ in lines if tid != 3]
    rows = found(db, lines, tid="nullif(tid, 3) - tid % 2", item="upper(item)", min_count=1)
    assert counts(rows) == oracle.itemsets(baskets_of(merged).values(), 1)


def test_a_tid_may_be_a_window_function(db):
    lines = [row for row in shop(1) if row[2] is not None]
    rows = found(db, lines, tid="min(tid) OVER (PARTITION BY who)", min_count=1)
    assert counts(rows) == oracle.itemsets(baskets_of((r[2], r[1]) for r in lines).values(), 1)


def test_a_column_is_never_taken_for_an_expression(duck):
    table = duck.table([(1, "a")], ("order/no", "upper(item)"))
    with mine(duck.connection, table=table, tid="order/no", item="upper(item)") as result:
        assert counts(result.itemsets()) == {frozenset("a"): 1}


@pytest.fixture
def shop_csv(tmp_path):
    """Days are written as 31/01/2024."""
    with (tmp_path / "shop.csv").open("w", newline="") as file:
        rows = [(*row[:3], row[3] and f"{row[3]:%d/%m/%Y}", *row[4:]) for row in shop(2)]
        csv.writer(file).writerows([COLUMNS, *rows])
    return tmp_path / "shop.csv"


def test_a_query_sees_a_file_as_source(shop_csv):
    query = "WITH dear AS (FROM source WHERE price > 3) FROM dear WHERE day >= DATE '2024-01-15'"
    kept = [row for row in shop(2) if row[5] > 3 and row[3] and row[3] >= date(2024, 1, 15)]
    with mine(shop_csv, query=query, min_count=1) as result:
        assert counts(result.itemsets()) == oracle.itemsets(baskets_of(kept).values(), 1)
    with pytest.raises(InputError, match="Write FROM source"):
        mine(shop_csv, query="FROM shop")


def test_a_file_has_times_and_customers(shop_csv):
    with mine(shop_csv, **HISTORY, session_gap="2d", min_count=1) as result:
        assert counts(result.itemsets()) == oracle.itemsets(sessions_of(shop(2), 2), 1)
    with mine(shop_csv, **NEXT) as result:
        assert splits(result.rules()) == next_rules(shop(2))


def test_codes_in_a_file_keep_their_zeros(tmp_path):
    (path := tmp_path / "codes.csv").write_text("tid,code,n\n1,007,1\n1,7,1\n")
    with mine(path, item="'#' || code", min_count=1, max_length=1) as result:
        assert set(counts(result.itemsets())) == {frozenset(["#007"]), frozenset(["#7"])}


def test_a_row_that_lists_its_items_has_a_time_and_a_customer(tmp_path):
    lines = shop(3)
    visits = {row[0]: row[2:4] for row in lines}
    with (path := tmp_path / "lists.csv").open("w", newline="") as file:
        rows = [(tid, *visits[tid], "|".join(items)) for tid, items in baskets_of(lines).items()]
        csv.writer(file).writerows([("tid", "who", "day", "items"), *rows])
    with mine(path, tid="tid", item="items", layout="basket", **NEXT) as result:
        assert splits(result.rules()) == next_rules(lines)


# Sessions and sizes


@pytest.mark.parametrize("gap", [0, 3])
def test_a_session_lasts_until_a_longer_pause(db, gap):
    lines = shop(gap)
    rows = found(db, lines, **HISTORY, session_gap=f"{gap}d", min_count=1)
    sessions = sessions_of(lines, gap)
    assert counts(rows) == oracle.itemsets(sessions, 1)
    assert rows[0]["support"] == rows[0]["count"] / len(sessions)


def test_large_baskets_leave_the_total_and_are_counted(db):
    lines = shop(4)
    small = [basket for basket in baskets_of(lines).values() if len(basket) <= 2]
    table = db.table(lines, COLUMNS)
    with mine(db.connection, table=table, max_basket_size=2, min_count=1) as result:
        assert counts(result.itemsets()) == oracle.itemsets(small, 1)
        assert result.baskets == len(small)
        assert result.notices == [f"Left out {70 - len(small)} baskets of over 2 items."]


@pytest.mark.parametrize(
    "options",
    [{"max_basket_size": 2}, {"session_gap": "3d"}, {"next": True}, {"min_customers": 3}],
    ids=lambda options: next(iter(options)),
)
def test_a_segment_is_formed_as_if_it_were_alone(db, options):
    lines, options = shop(5), {**HISTORY, "min_count": 2, "min_confidence": 0, **options}
    together = found(db, lines, "rules", by="shop", **options)
    alone = found(db, [row for row in lines if row[4] is None], "rules", **options)
    assert alone and splits(row for row in together if row["shop"] is None) == splits(alone)


# --next


@pytest.mark.parametrize(("seed", "items", "within"), [(1, "abcd", 99), (2, [1, 2, 10], 4)])
def test_rules_lead_from_a_basket_to_the_next(db, seed, items, within):
    lines = shop(seed, items)
    expected = next_rules(lines, within)
    assert any(left & right for left, right in expected)
    assert any(len(left) > 1 and len(right) > 1 for left, right in expected)
    rows = found(db, lines, "rules", **NEXT, within=f"{within}d")
    assert splits(rows) == expected
    assert rows[0]["support"] == rows[0]["count"] / len(pairs_of(lines, within))


def test_a_tid_need_only_be_the_customers_own(duck):
    lines = shop(6)
    places = {tid: n for each in histories(lines).values() for n, (_, tid) in enumerate(each)}
    kept = [row for row in lines if row[0] in places and len(baskets_of(lines)[row[0]]) < 4]
    numbered = [(places[tid], *rest) for tid, *rest in lines if tid in places]
    assert splits(found(duck, numbered, "rules", **NEXT, max_basket_size=3)) == next_rules(kept)


def test_next_takes_the_options_about_items(db):
    lines, names = shop(7), {"a": "apple", "b": "bread"}
    options = {"exclude": "d", "antecedent": "apple", "consequent": "c", "labels": names}
    table = db.table(lines, COLUMNS)
    with mine(db.connection, table=table, **NEXT, **options, value="price") as result:
        rows = list(result.rules())
        assert not [notice for notice in result.notices if "No " in notice]
    assert rows and all("apple" in row["antecedent"] for row in rows)
    coded = [r | {side: r[f"{side}_codes"] for side in ("antecedent", "consequent")} for r in rows]
    assert splits(coded) == {
        (left, right): numbers
        for (left, right), numbers in next_rules(lines).items()
        if "a" in left and "c" in right and "d" not in left | right
    }
    baskets = baskets_of(lines)
    for row in coded:
        left, right = set(row["antecedent"]), set(row["consequent"])
        held = [b for _, a, b in pairs_of(lines) if left <= baskets[a] and right <= baskets[b]]
        assert row["consequent_value"] == sum(r[5] for r in lines if r[0] in held and r[1] in right)


def test_an_item_may_lead_to_its_own_category(every_db):
    lines, parents = shop(8, "abc"), {"a": "x", "b": "x"}
    general = lines + [(tid, "x", *rest) for tid, item, *rest in lines if item in parents]
    rows = found(every_db, lines, "rules", **NEXT, taxonomy=parents, value="price")
    assert splits(rows) == {
        sides: numbers
        for sides, numbers in next_rules(general).items()
        if not any("x" in side and side & set(parents) for side in sides)
    }
    (row,) = (r for r in rows if (r["antecedent"], r["consequent"]) == (["a"], ["x"]))
    baskets = baskets_of(general)
    held = [b for _, a, b in pairs_of(lines) if "a" in baskets[a]]
    assert row["consequent_value"] == sum(r[5] for r in lines if r[0] in held and r[1] in parents)


def test_next_has_a_lower_default_confidence(duck):
    rows = found(duck, shop(1), "rules", **HISTORY, next=True, min_count=2)
    assert splits(rows) == next_rules(shop(1), confidence="0.1") != next_rules(shop(1))


def test_the_most_frequent_rules_about_the_next_basket(duck):
    options = {**HISTORY, "next": True, "min_confidence": 0.3, "top": 7}
    best = sorted(numbers[0] for numbers in next_rules(shop(1), min_count=1).values())[::-1]
    assert [row["count"] for row in found(duck, shop(1), "rules", **options)] == best[:7]


def test_rules_about_the_next_basket_can_be_applied(every_db):
    db = every_db
    old, new = db.table(shop(1), COLUMNS), db.table(shop(2), COLUMNS)
    with mine(db.connection, table=old, **NEXT, max_length=3) as result:
        result.rules().into("saved")
    given = {"table": new, "rules": "saved"}
    with apriori_sql.evaluate(db.connection, **given, **HISTORY, next=True) as rows:
        recounted, true = splits(rows), next_rules(shop(2), min_count=1, confidence=0)
    assert len(recounted) > 20 and recounted == {sides: true[sides] for sides in recounted}
    with pytest.raises(InputError, match="Give --next"):
        apriori_sql.evaluate(db.connection, **given)
    (held,) = min(left for left, right in recounted if left == right)
    offered = {item for left, right in recounted if left == {held} for item in right}
    for again in (True, False):
        with apriori_sql.recommend(db.connection, rules="saved", basket=held, next=again) as rows:
            assert {row["item"] for row in rows} == offered - (set() if again else {held})


def test_a_trace_tells_the_two_baskets_apart(every_db):
    db = every_db
    with mine(db.connection, table=db.table(shop(1), COLUMNS), **NEXT, trace=True) as result:
        assert "then a" in result.trace


# --min-customers


def customers_of(lines, items):
    baskets = baskets_of(lines)
    return len({who for tid, _, who, *_ in lines if items <= baskets[tid]} - {None})


@pytest.mark.parametrize("kind", ["all", "closed"])
def test_results_need_enough_customers(db, kind):
    lines = shop(9, "abcdef")
    frequent = oracle.of_kind(oracle.itemsets(baskets_of(lines).values(), 2), 70, kind)
    expected = {items: n for items in frequent if (n := customers_of(lines, items)) >= 3}
    assert 10 < len(expected) < len(frequent)
    options = {"customer": "who", "min_customers": 3, "min_count": 2, "kind": kind}
    rows = found(db, lines, **options, sort="customers")
    assert {frozenset(row["items"]): row["customers"] for row in rows} == expected
    assert [row["customers"] for row in rows] == sorted(expected.values(), reverse=True)
    rules = found(db, lines, "rules", **options, min_confidence=0, measure="all")
    whole = {frozenset(row["antecedent"] + row["consequent"]): row["customers"] for row in rules}
    assert whole == {items: n for items, n in expected.items() if len(items) > 1}


# Everything at once, on every engine


@pytest.mark.slow
@pytest.mark.parametrize("offline", [False, True])
def test_the_options_work_together(every_db, offline):
    lines = shop(10, "aAbc")
    upper = [(tid, item and item.upper(), *rest) for tid, item, *rest in lines]
    start = max(row[3] for row in lines if row[3]) - timedelta(35)
    recent = [row for row in upper if row[3] and row[3] > start and row[2] is not None]
    sessions = [((who, day), item, who, day) for _, item, who, day, *_ in recent]
    small = [row for row in sessions if len(baskets_of(sessions)[row[0]]) <= 2]
    baskets, expected = baskets_of(small), {}
    for (left, right), numbers in next_rules(small, 6).items():
        pairs = pairs_of(small, 6)
        buyers = {who for who, a, b in pairs if left <= baskets[a] and right <= baskets[b]}
        if len(buyers) >= 2:
            expected[left, right] = (numbers, len(buyers))
    options = {**NEXT, "item": "upper(item)", "window": "35d", "session_gap": "0d"}
    options |= {"max_basket_size": 2, "within": "6d", "min_customers": 2}
    if offline:
        rows = scripted(every_db, every_db.table(lines, COLUMNS), **options)
    else:
        rows = found(every_db, lines, "rules", **options)
    numbers = zip(splits(rows).items(), rows, strict=True)
    assert expected and {sides: (n, row["customers"]) for (sides, n), row in numbers} == expected


def test_a_script_compares_text_by_its_bytes(db):
    blind = "nocase"
    if db.name == "postgres":
        blind = "blind"
        db.query(
            "CREATE COLLATION blind "
            "(provider = icu, locale = 'und-u-ks-level2', deterministic = false)"
        )
    text = f"TEXT COLLATE {blind}"
    lines = [("x", "a", "s"), ("x", "A", "s"), ("X", "a", "s"), ("X", None, "S")]
    db.create("collated", ("tid", "item", "shop"), (text, text, text), lines)
    options = {"by": "shop", "min_count": 1}
    with mine(db.connection, table="collated", **options) as result:
        expected = list(result.itemsets())
    assert len(expected) == 3
    rows = scripted(db, "collated", rules=False, **options)
    assert sorted(rows, key=str) == sorted(expected, key=str)


def test_a_script_stops_at_citext(postgres):
    postgres.query("CREATE EXTENSION citext")
    postgres.create("folded", ("tid", "item"), ("int", "citext"), [(1, "a"), (2, "A")])
    options = {"rules": False, "min_count": 1}
    assert len(scripted(postgres, "folded", item="CAST(item AS text)", **options)) == 2
    with pytest.raises(psycopg.Error, match="Write the script again"):
        scripted(postgres, "folded", **options)
    postgres.query("ROLLBACK")


def test_a_script_stops_at_a_collation_in_spark(spark):
    table = spark.table([(1, "a"), (2, "A")])
    spark.query(f"CREATE TABLE folded AS SELECT tid, item COLLATE UTF8_LCASE AS item FROM {table}")
    options = {"rules": False, "min_count": 1}
    with pytest.raises(Exception, match="Write the script again"):
        scripted(spark, "folded", **options)
    assert len(scripted(spark, "folded", item="CAST(item AS STRING)", **options)) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"session_gap": "1d", "time": "day"}, "needs --customer and --time"),
        ({"session_gap": "1d", **HISTORY, "tid": "tid"}, "in place of --tid"),
        ({"next": True, "customer": "who"}, "needs --customer and --time"),
        ({"within": "1d"}, "--within needs --next"),
        ({**HISTORY, "next": True}, "Ask for rules"),
        ({"min_customers": 2}, "needs --customer"),
        ({"item": "upper(nothing)"}, "Check --item"),
        ({"tid": "max(tid)"}, "Check --tid"),
        ({"item": "[item]"}, "must be a single value"),
        ({"item": "upper(item)", "layout": "basket"}, "in --query"),
    ],
)
def test_refusals(duck, options, message):
    with pytest.raises(InputError, match=message):
        found(duck, shop(1), **options)


def test_pulled_lines_are_formed_in_the_server(postgres):
    options = {**NEXT, "window": "30d", "session_gap": "1d", "max_basket_size": 3}
    there = found(postgres, shop(1), "rules", **options)
    assert there and splits(found(postgres, shop(1), "rules", **options, pull=True)) == splits(
        there
    )
