"""A caller's settings and column names do not change an answer."""

import random

import duckdb
import oracle
import pytest
from databases import DuckDatabase

import apriori_sql

BASKETS = oracle.random_baskets(random.Random(2), 60, ["a", "A", "b", "o'b", "é", "e"])
ROWS = [
    (tid, item, [None, "n", "N"][tid % 3], 3) for tid, held in enumerate(BASKETS) for item in held
]
OPTIONS = {"by": "Shop", "value": "price", "min_count": 2, "max_length": 3, "taxonomy": {"a": "X"}}


def answers(db, table):
    with apriori_sql.mine(db.connection, table=table, tid="tid", item="item", **OPTIONS) as result:
        rules = result.rules(measure="all", significant=0.9, correction="bh", top_per_antecedent=2)
        return list(rules), rules.to_arrow(), list(result.itemsets(kind="closed"))


@pytest.fixture(scope="module")
def expected():
    with duckdb.connect() as connection:
        db = DuckDatabase(connection)
        found = answers(db, db.table(ROWS, ("tid", "item", "Shop", "price")))
    assert all(found)
    return found


@pytest.mark.parametrize(
    "setting",
    [
        "default_order = 'desc'",
        "default_null_order = 'nulls_first'",
        "default_collation = 'nocase.noaccent'",
        "integer_division = true",
        "ieee_floating_point_ops = false",
        "preserve_identifier_case = false",
        "dialect_compatibility_mode = 'spark'",
        "preserve_insertion_order = false",
        "arrow_lossless_conversion = true",
        "lock_configuration = true",
    ],
)
@pytest.mark.parametrize("opening", ["SELECT 1", "BEGIN"])
@pytest.mark.slow
def test_duckdb_settings(duck, expected, setting, opening):
    table = duck.table(ROWS, ("tid", "item", "Shop", "price"))
    duck.query(f"SET {setting}; {opening}")
    shown = "SELECT name, value FROM duckdb_settings() ORDER BY name ASC"
    before = duck.query(shown)
    assert answers(duck, table) == expected
    assert duck.query(shown) == before


def test_a_locked_setting_that_matters_is_named(duck):
    duck.query("SET default_order = 'desc'; SET lock_configuration = true")
    with pytest.raises(apriori_sql.InputError, match="default_order"):
        duck.mine(BASKETS)


def test_a_column_named_rowid(duck):
    rows = [(tid, "a", tid * 100_000) for tid in range(3)]
    table = duck.table(rows, ("tid", "item", "rowid"))
    with apriori_sql.mine(duck.connection, table=table, by="rowid", min_count=1) as result:
        assert [row["rowid"] for row in result.itemsets()] == [0, 100_000, 200_000]
