"""Tids and items of any ordinary type come back in that type, by every way out."""

import json
import uuid
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import duckdb
import pytest

import apriori_sql

VALUES = {
    "uuid": [uuid.UUID(int=1), uuid.UUID(int=2**127)],
    "date": [date(1999, 12, 31), date(2024, 2, 29)],
    "time": [time(0, 0), time(23, 59, 59, 5)],
    "timestamp": [datetime(2020, 1, 1), datetime(2020, 1, 1, 0, 0, 0, 1)],
    "timestamptz": [datetime(2020, 1, 1, tzinfo=UTC), datetime(2020, 6, 1, 1, 2, tzinfo=UTC)],
    "interval": [timedelta(hours=5), timedelta(days=3, seconds=1)],
    "boolean": [False, True],
    "bigint": [-(2**63), 2**63 - 1],
    "float8": [0.1 + 0.2, float("inf")],
    "numeric(30, 10)": [Decimal("-0.5"), Decimal("12345678901234567890.0123456789")],
    "bytea": [b"\x00\xff", b'\\"'],
    "text": ["", "NULL", "\\.", 'a,"b"\r\n{c}\\', "牛奶 "],
    "mood": ["sad", "not so happy"],
}
ONLY_POSTGRES = {
    "numeric": [Decimal("0.00000000000000000001"), Decimal("100000")],
    "char(4)": ["a   ", "bcde"],
    "code": [7, 10],
}


def check(db, type, values, tmp_path, **options):
    db.query("CREATE TYPE mood AS ENUM ('sad', 'not so happy')")
    db.create("lines", ["tid", "item"], [type, type], [(t, i) for t in values for i in values])
    with apriori_sql.mine(db.connection, table="lines", min_support=1, **options) as result:
        assert result.baskets == len(values)
        whole = result.itemsets(min_length=len(values))
        whole.save(tmp_path / "out.parquet")
        whole.into("whole")
        found = [
            next(iter(whole))["items"],
            whole.head(1)[0]["items"],
            *duckdb.execute("SELECT items FROM read_parquet(?)", [f"{tmp_path}/out.parquet"])
            .fetchall()
            .pop(),
        ]
        for items in found:
            assert set(items) == set(values)
        assert len(set(whole.to_arrow()["items"][0].as_py())) == len(values)
        assert len(set(map(repr, whole.to_pandas()["items"][0]))) == len(values)
    stored = f"SELECT CAST(unnest(items) AS {type}) FROM whole"
    assert not db.query(f"SELECT item FROM lines EXCEPT {stored}")


@pytest.mark.parametrize("type", VALUES)
def test_ordinary_types(db, type, tmp_path):
    check(db, type, VALUES[type], tmp_path)


@pytest.mark.parametrize("type", ONLY_POSTGRES)
def test_types_of_postgres(postgres, type, tmp_path):
    postgres.query("CREATE DOMAIN code AS integer")
    check(postgres, type, ONLY_POSTGRES[type], tmp_path)


@pytest.mark.parametrize("type", VALUES | ONLY_POSTGRES)
def test_pulled_and_written_back(postgres, type, tmp_path):
    postgres.query("CREATE DOMAIN code AS integer")
    check(postgres, type, (VALUES | ONLY_POSTGRES)[type], tmp_path, pull=True)


@pytest.mark.parametrize("pull", [False, True])
def test_null_is_not_empty_text_and_infinity_travels(postgres, tmp_path, pull):
    rows = [(1, item, shop) for item in "ab" for shop in ("", None)]
    table = postgres.table(rows, ["tid", "item", "shop"])
    postgres.query(f"INSERT INTO {table} VALUES (2, NULL, ''), (2, NULL, NULL)")
    options = {"table": table, "by": "shop", "min_count": 1, "pull": pull}
    with apriori_sql.mine(postgres.connection, **options) as result:
        rules = result.rules()
        assert rules.to_arrow().to_pylist() == list(rules)
        rules.save(tmp_path / "rules.json")
        rules.into("rules")
    assert {row["shop"] for row in json.loads((tmp_path / "rules.json").read_text())} == {"", None}
    stored = postgres.query("SELECT DISTINCT shop, conviction FROM rules ORDER BY 1")
    assert stored == [("", float("inf")), (None, float("inf"))]


def test_many_rows_keep_their_order(db):
    db.query(
        "CREATE TABLE lines AS SELECT i AS tid, i AS item FROM generate_series(1, 70000) s (i)"
    )
    with apriori_sql.mine(db.connection, table="lines", min_count=1, max_length=1) as result:
        itemsets = result.itemsets()
        expected = [[item] for item in range(1, 70_001)]
        assert [row["items"] for row in itemsets] == expected
        assert itemsets.to_arrow()["items"].to_pylist() == expected
