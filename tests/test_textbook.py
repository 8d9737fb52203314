"""Worked examples from the textbooks, and the cases that other miners have got wrong."""

import math

import pytest
from databases import counts, splits

import apriori_sql


def baskets(text):
    """`ab x7; c` is seven baskets of a and b, and one of c."""
    parts = (part.strip().partition(" x") for part in text.split(";"))
    return [list(items) for items, _, times in parts for _ in range(int(times or 1))]


def words(text):
    return [part.split() for part in text.split(";")]


def named(rows):
    return {"".join(map(str, sorted(items))): count for items, count in counts(rows).items()}


def arrows(rows):
    return {f"{' '.join(sorted(left))}>{' '.join(sorted(right))}" for left, right in splits(rows)}


def test_han_and_kamber(db, counting):
    data = baskets("125; 24; 23; 124; 13; 23; 13; 1235; 123")
    with db.mine(data, min_count=2, counting=counting, trace=True) as result:
        assert named(result.itemsets()) == {
            **{"1": 6, "2": 7, "3": 6, "4": 2, "5": 2},
            **{"12": 4, "13": 4, "15": 2, "23": 4, "24": 2, "25": 2},
            **{"123": 2, "125": 2},
        }
        rules = arrows(result.rules(min_confidence=0.7))
        assert rules == {"4>2", "5>1", "5>2", "5>1 2", "1 5>2", "2 5>1"}
        counted = [each.items for each in result.levels[2].names if not each.infrequent_without]
        assert counted == [["1", "2", "3"], ["1", "2", "5"]]


def test_liu(db, counting):
    data = words(
        "Beef Chicken Milk; Beef Cheese; Cheese Boots; Beef Chicken Cheese;"
        "Beef Chicken Clothes Cheese Milk; Chicken Clothes Milk; Chicken Milk Clothes"
    )
    with db.mine(data, min_support="3/7", counting=counting) as result:
        rules = arrows(result.rules(min_confidence=0.8))
        assert (len(result.itemsets()), len(rules)) == (11, 7)
    assert {"Clothes>Chicken Milk", "Chicken Clothes>Milk", "Chicken>Milk"} <= rules


def test_agrawal_and_srikant(db, counting):
    with db.mine(baskets("134; 235; 1235; 25"), min_support=0.5, counting=counting) as result:
        longer = named(result.itemsets(min_length=2))
        assert longer == {"13": 2, "23": 2, "25": 3, "35": 2, "235": 2}
        assert (result.levels[1].counted, result.levels[1].frequent) == (6, 4)


def test_documents_as_bags_of_keywords(db, counting):
    data = words(
        "Student Teach School; Student School; Teach School City Game; Baseball Basketball;"
        "Basketball Player Spectator; Baseball Coach Game Team; Basketball Team City Game"
    )
    with db.mine(data, min_count=2, counting=counting) as result:
        assert len(result.itemsets()) == 12
        rules = arrows(result.rules(min_confidence=1))
    assert rules == {"Student>School", "Teach>School", "City>Game", "Team>Game"}


def test_pruning_shows_in_the_trace(db, counting):
    with db.mine(
        baskets("ab x2; ac x2; b x3; c x3"), min_count=2, counting=counting, trace=True
    ) as result:
        assert "Level 3: 1 joined, 1 pruned, 0 counted, 0 frequent" in result.trace
        assert "pruned   {a, b, c}" in result.trace


@pytest.mark.parametrize(
    ("data", "options", "expected"),
    [
        ("ab x7; c x93", {"min_support": 0.07}, {"a": 7, "b": 7, "ab": 7, "c": 93}),
        ("ab x7; c x93", {"min_support": "0.07000000000000000000001"}, {"c": 93}),
        (
            "ab x7; c x93",
            {"min_support": "6.99999999999999999999%"},
            {"a": 7, "b": 7, "ab": 7, "c": 93},
        ),
        ("a x5; b", {"min_support": 5 / 6}, {"a": 5}),
        ("au; u", {"min_count": 1}, {"a": 1, "u": 2, "au": 1}),
        ("aab; b", {"min_count": 1}, {"a": 1, "b": 2, "ab": 1}),
        ("aab; b", {"min_count": 2}, {"b": 2}),
        ("pq; pr x2; r x2", {"min_count": 1, "kind": "maximal"}, {"pq": 1, "pr": 2}),
    ],
)
def test_edge_itemsets(db, counting, data, options, expected):
    with db.mine(baskets(data), counting=counting, **options) as result:
        assert named(result.itemsets()) == expected


def test_edge_rules(db, counting):
    def rules(data, **options):
        with db.mine(baskets(data), min_count=1, counting=counting) as result:
            return list(result.rules(**options))

    assert "a>b" in arrows(rules("ab x4; a; c", min_confidence=0.8))
    assert "a>u" in arrows(rules("au; u"))
    assert rules("ab x2; b; c", min_confidence=1)[0]["conviction"] == math.inf
    assert len(rules("abc x2; d", min_confidence=1)) == 12
    assert len(rules("abc x2; d", min_confidence=1, max_consequent=1)) == 9
    found = arrows(rules("abc x2; a x3", min_confidence=0.9))
    assert len(found) == 9 and "a b>c" in found
    found = arrows(rules("abc; ab; ac; a; d", non_redundant=True))
    assert "a>c" in found and "a b>c" not in found


def test_no_frequent_item_gives_the_columns_and_the_reason(db, counting):
    with db.mine(baskets("a; b"), min_support=0.9, counting=counting) as result:
        frame = result.rules().to_pandas()
        assert (len(frame), list(frame.columns[:3])) == (0, ["antecedent", "consequent", "count"])
        assert "the best reaches a support of 0.5" in result.notices[0]


def test_nulls(db, counting):
    table = db.table([(1, "a"), (1, None), (2, "a"), (2, "b"), (3, None), (None, "a")])
    with apriori_sql.mine(db.connection, table=table, min_count=1, counting=counting) as result:
        assert (result.baskets, named(result.itemsets())) == (3, {"a": 2, "b": 1, "ab": 1})


def test_an_empty_table(db, counting):
    with db.mine([], counting=counting) as result:
        assert result.baskets == 0
        with pytest.raises(apriori_sql.InputError, match="no baskets: no row has a tid"):
            result.itemsets()


def test_large_integers_stay_integers(db, counting):
    with db.mine([[70000, 9000000000]] * 2, min_count=2, counting=counting) as result:
        found = [row["items"] for row in result.itemsets()]
    assert found == [[70000], [70000, 9000000000], [9000000000]]


def test_there_is_no_cap_on_length(db, counting):
    with db.mine([range(11)] * 2, min_count=2, counting=counting) as result:
        assert len(result.itemsets()) == 2047


def test_one_basket_of_thirty_items(db, counting):
    def size(**options):
        with db.mine([range(30)], min_count=1, counting=counting, **options) as result:
            return len(result.itemsets())

    with pytest.raises(apriori_sql.BudgetError, match="--max-length 6 would fit"):
        size()
    assert (size(max_length=2), size(kind="closed"), size(kind="maximal")) == (465, 1, 1)


@pytest.mark.parametrize("counting", ["auto", "join"])
@pytest.mark.slow
def test_many_frequent_items_and_no_pairs(db, counting):
    chain = "SELECT i AS tid, unnest(ARRAY[i, i + 1]) AS item FROM generate_series(1, 300000) a(i)"
    with apriori_sql.mine(db.connection, query=chain, min_count=2, counting=counting) as result:
        assert [level.frequent for level in result.levels] == [299_999, 0]
