"""Where no table can be created, steps are kept in the transaction's settings."""

import random

import oracle
import pytest
from databases import counts, splits
from test_postgres import READ_ONLY, psql

import apriori_sql
from apriori_sql.engines.postgres import settings

ITEMS = ["NULL", 'a,"b"', "{c}", "back\\slash", "B", "a", "牛奶"]
BASKETS = oracle.random_baskets(random.Random(2), 600, ITEMS)
FREQUENT = oracle.itemsets(BASKETS, 20)


@pytest.mark.parametrize("counting", ["join", "dense", "sparse"])
@pytest.mark.parametrize("room", [10**9, 14_000, 0])
def test_steps_are_kept_while_there_is_room(postgres, postgres_url, monkeypatch, counting, room):
    monkeypatch.setattr(settings, "kept_bytes", lambda _: room)
    url, table = postgres_url + READ_ONLY, postgres.baskets(BASKETS)
    with apriori_sql.mine(url, table=table, min_count=20, max_length=3, counting=counting) as found:
        expected = {items: count for items, count in FREQUENT.items() if len(items) <= 3}
        itemsets = found.itemsets()
        assert counts(itemsets) == expected
        assert all(row["items"] == sorted(row["items"]) for row in itemsets)
        assert splits(found.rules()) == oracle.rules(expected, "1/2")
        script = itemsets.sql
    result = script.rpartition("==== Result")[2]
    assert (table in result) == (room < 10**9)
    assert len(psql(url, script).splitlines()) == len(expected)
