"""`load` keeps every value as it is, and --append keeps baskets apart that are apart."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import duckdb
import oracle
import pyarrow
import pytest
from databases import counts

import apriori_sql
from apriori_sql import InputError


def add(db, source, **options):
    return apriori_sql.load(source, db.connection, into="lines", append=True, **options)


def frame(**columns):
    return pyarrow.table(columns)


def held(db):
    """The baskets in the table, each as a word."""
    words = db.query("SELECT string_agg(item, '' ORDER BY item) FROM lines GROUP BY tid")
    return sorted(word for (word,) in words)


def test_numbered_baskets_stay_apart(db):
    days = [["a", "b"], ["a"]], [["c"], ["a", "c"]], [["b"]]
    assert [add(db, day) for day in days] == [3, 3, 1]
    with apriori_sql.mine(db.connection, table="lines", min_count=1) as result:
        every = [basket for day in days for basket in day]
        assert counts(result.itemsets()) == oracle.itemsets(every, 1)


def test_a_named_basket_gains_lines(db):
    add(db, frame(tid=[1, 2], item=["a", "b"]))
    add(db, frame(tid=[2, 3], item=["c", "d"]))
    assert held(db) == ["a", "bc", "d"]


@pytest.mark.parametrize("within", [False, True])
def test_a_basket_of_several_columns_keeps_its_number(db, within):
    for rows in ([("n", 1, "a"), ("s", 1, "b")], [("e", 1, "c"), ("s", 1, "d"), ("s", 2, "e")]):
        names, options = ("shop", "receipt", "item"), {"tid": ["shop", "receipt"], "item": "item"}
        if within:
            add(db, db.connection, table=db.table(rows, names), **options)
        else:
            add(db, frame(**dict(zip(names, zip(*rows, strict=True), strict=True))), **options)
    assert held(db) == ["a", "bd", "c", "e"]


@pytest.mark.parametrize(
    ("old", "new", "options", "message"),
    [
        ({"item": [7]}, {"item": ["007"]}, {}, "would not stay"),
        ({"item": [7]}, {"item": [7.4]}, {}, "would not stay"),
        ({"item": [Decimal("1.5")]}, {"item": [Decimal("1.54")]}, {}, ""),
        ({"item": ["a"]}, {"item": ["a"], "shop": ["n"]}, {"by": "shop"}, "the options that"),
    ],
)
def test_rows_that_would_change_are_refused(db, old, new, options, message):
    add(db, frame(tid=[1], **old))
    try:
        add(db, frame(tid=[2], **new), tid="tid", item="item", **options)
    except InputError as error:
        assert message in str(error)
        assert db.query("SELECT item FROM lines") == [tuple(old["item"])]
    else:
        assert not message
        assert db.query("SELECT item FROM lines WHERE tid = 2") == [tuple(new["item"])]


def test_an_append_is_whole(db):
    db.query("CREATE TABLE lines (tid bigint, item text CHECK (item <> 'z'))")
    add(db, [["a"]])
    with pytest.raises(apriori_sql.AprioriError, match=r"(?i)check constraint"):
        add(db, [["b"], ["z"]])
    assert held(db) == ["a"]


def test_appends_at_once_take_turns(postgres, postgres_url):
    def append(item):
        apriori_sql.load([[item], [item]], postgres_url, into="lines", append=True)

    append("a")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(append, "bcde"))
    assert held(postgres) == sorted("abcde" * 2)


def test_an_append_that_meets_another_fails(duck):
    add(duck, [["a"]])
    with duck.connection.cursor() as other:
        other.execute("BEGIN")
        apriori_sql.load([["b"]], other, into="lines", append=True)
        with pytest.raises(apriori_sql.DatabaseError, match="Run it again"):
            add(duck, [["c"]])
        other.execute("COMMIT")
    add(duck, [["c"]])
    assert held(duck) == ["a", "b", "c"]


def test_the_source_is_not_added_to_itself(db):
    add(db, [["a"]])
    with pytest.raises(InputError, match="never changed"):
        add(db, db.connection, query="SELECT * FROM lines")
    with pytest.raises(InputError, match="Give one"):
        add(db, [["a"]], replace=True)


def test_no_rows_replace_nothing(db):
    add(db, [["a"]])
    with pytest.raises(InputError, match="no baskets"):
        apriori_sql.load(
            frame(tid=[1], item=["b"]), db.connection, into="lines", replace=True, where="tid > 1"
        )
    assert held(db) == ["a"]


def test_a_long_column_name_is_not_cut(postgres):
    name = "é" * 32
    with pytest.raises(InputError, match="63 bytes"):
        add(postgres, frame(tid=[1], item=["a"], **{name: [1]}), tid="tid", item="item", by=name)


@pytest.mark.parametrize(
    "value",
    [
        "CAST(89014103211118510720 AS HUGEINT) + n",
        "CAST(89014103211118510720 + n AS UHUGEINT)",
        "CAST(89014103211118510720 + n AS BIGNUM)",
        "make_timestamp_ns(n)",
        "to_microseconds(n)",
        "CAST('01:00:00+0' || n AS TIMETZ)",
        "CAST(CAST(n AS TEXT) AS ENUM('0', '1'))",
    ],
)
def test_any_type_arrives_in_duckdb_as_it_was(duck, value):
    shown = "SELECT typeof(tid), CAST(tid AS TEXT) FROM lines ORDER BY ALL"
    with duckdb.connect() as source:
        source.execute(
            f"CREATE TABLE given AS SELECT {value} AS tid, 'a' AS item FROM range(2) t(n)"
        )
        apriori_sql.load(source, duck.connection, into="lines")
        assert duck.query(shown) == source.execute(shown.replace("lines", "given")).fetchall()
