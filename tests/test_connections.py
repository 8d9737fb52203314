"""A caller's connection comes back as it was, and work tables never outlive a run."""

import duckdb
import oracle
import psycopg
import pytest
from databases import counts
from psycopg.pq import TransactionStatus
from psycopg.rows import dict_row

import apriori_sql

BASKETS = [{"a", "b", "c"}, {"a", "b"}, {"a", "c"}, {"b"}]
FREQUENT = oracle.itemsets(BASKETS, 2)
SETTINGS = {
    "postgres": "SELECT name, setting FROM pg_settings ORDER BY name",
    "duckdb": "SELECT name, value FROM duckdb_settings() ORDER BY name",
}


def work_tables(db):
    catalog = "pg_class" if db.name == "postgres" else "duckdb_tables() AS t (a, b, c, d, relname)"
    return db.query(f"SELECT relname FROM {catalog} WHERE starts_with(relname, '_ap_')")


@pytest.mark.parametrize("in_transaction", [False, True])
def test_settings_stay_and_work_tables_go(db, in_transaction):
    table = db.baskets(BASKETS)
    if in_transaction:
        db.query("BEGIN")
    before = db.query(SETTINGS[db.name])
    with apriori_sql.mine(db.connection, table=table, min_count=2) as result:
        itemsets = result.itemsets()
        with pytest.raises(apriori_sql.InputError):
            list(result.itemsets(filter="no_such_function(count) > 1"))
        assert db.query(SETTINGS[db.name]) == before
        for _ in itemsets:
            assert db.query(SETTINGS[db.name]) == before
        abandoned = iter(itemsets)
        next(abandoned)
        assert counts(itemsets) == FREQUENT
        assert work_tables(db)
    assert not work_tables(db)
    assert db.query(SETTINGS[db.name]) == before
    if in_transaction:
        db.query("COMMIT")


@pytest.mark.parametrize("ending", ["COMMIT", "ROLLBACK"])
def test_the_caller_ends_their_own_transaction(db, ending):
    table, log = db.baskets(BASKETS), db.table([(0, "old")])
    db.query("BEGIN")
    db.query(f"INSERT INTO {log} VALUES (1, 'before')")
    with pytest.raises(apriori_sql.InputError):
        apriori_sql.mine(db.connection, table=table, where="no_such_column > 1", min_count=2)
    with apriori_sql.mine(db.connection, table=table, min_count=2) as result:
        itemsets = result.itemsets()
        db.query(f"INSERT INTO {log} VALUES (2, 'between')")
        db.query(ending)
        assert counts(itemsets) == FREQUENT
    assert len(db.query(f"SELECT * FROM {log}")) == (3 if ending == "COMMIT" else 1)
    assert not work_tables(db)


def test_an_idle_connection_stays_idle_and_keeps_the_callers_writes(postgres, postgres_url):
    table, log = postgres.baskets(BASKETS), postgres.table([(0, "old")])
    odd = {"row_factory": dict_row, "cursor_factory": psycopg.RawCursor}
    with psycopg.connect(postgres_url, client_encoding="latin1", **odd) as connection:
        with apriori_sql.mine(connection, table=table, min_count=2) as result:
            assert connection.info.transaction_status == TransactionStatus.IDLE
            for row in result.itemsets():
                connection.execute(f"INSERT INTO {log} VALUES ($1, 'x')", [row["count"]])
                connection.commit()
            connection.execute(f"INSERT INTO {log} VALUES (9, 'pending')")
        assert connection.info.transaction_status == TransactionStatus.INTRANS
        assert connection.info.encoding == "iso8859-1"
        assert postgres.query(f"SELECT count(*) FROM {log}") == [(1 + len(FREQUENT),)]
    assert postgres.query(f"SELECT count(*) FROM {log}") == [(2 + len(FREQUENT),)]


def test_a_failed_or_closed_connection_is_named(postgres_url):
    with psycopg.connect(postgres_url) as connection:
        with pytest.raises(psycopg.DataError):
            connection.execute("SELECT 1 / 0")
        with pytest.raises(apriori_sql.InputError, match="Roll it back"):
            apriori_sql.mine(connection)
        assert connection.info.transaction_status == TransactionStatus.INERROR
    with pytest.raises(apriori_sql.InputError, match="closed"):
        apriori_sql.mine(connection)


def test_two_runs_on_one_connection_hide_no_table(db):
    db.create("items", ["tid", "item"], ["INTEGER", "TEXT"], [(1, "x")])
    with (
        db.mine(BASKETS, min_count=2) as first,
        apriori_sql.mine(db.connection, table="items", min_count=1) as second,
    ):
        assert db.query("SELECT * FROM items") == [(1, "x")]
        assert counts(second.itemsets()) == {frozenset("x"): 1}
        second.close()
        assert counts(first.itemsets()) == FREQUENT


@pytest.mark.parametrize("option", [{"skip": 1}, {"missing": ["NA"]}, {"fill_down": True}], ids=str)
def test_options_for_files_are_refused(duck, option):
    with pytest.raises(apriori_sql.InputError, match="not to DuckDB"):
        duck.mine(BASKETS, **option)


def test_a_locked_file(tmp_path, cli):
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.execute("CREATE TABLE lines AS SELECT 1 AS tid, 'a' AS item").fetchall()
        assert "is locked by" in cli("rules", "shop.duckdb", code=1, process=True).stderr


def test_duckdb_settings_survive_an_error_that_ends_the_transaction(duck):
    table = duck.baskets(BASKETS)
    duck.query("SET SESSION perfect_ht_threshold = 7")
    # That one still shows the ended transaction's value, though it no longer applies.
    lasting = "SELECT name, value FROM duckdb_settings() WHERE name NOT LIKE 'current_transaction%'"
    before = duck.query(lasting)
    for opening, closing in (("SELECT 1", "SELECT 1"), ("BEGIN", "ROLLBACK")):
        duck.query(opening)
        with pytest.raises(apriori_sql.InputError):
            apriori_sql.mine(duck.connection, table=table, where="CAST(item AS INTEGER) > 0")
        duck.query(closing)
        assert duck.query(lasting) == before
    duck.query("SET GLOBAL preserve_insertion_order = false")
    assert duck.query("SELECT current_setting('preserve_insertion_order')") == [(False,)]


def test_a_database_without_an_encoding(postgres, postgres_url):
    postgres.query("CREATE DATABASE plain ENCODING 'SQL_ASCII' TEMPLATE template0")
    with psycopg.connect(postgres_url, dbname="plain") as connection:
        connection.execute("CREATE TABLE lines AS SELECT 1 AS tid, 'a' AS item")
        with apriori_sql.mine(connection, min_count=1) as result:
            assert counts(result.itemsets()) == {frozenset("a"): 1}
    postgres.query("DROP DATABASE plain")
