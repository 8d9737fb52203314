"""The table of --cache: what it never overwrites, and what it survives."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import duckdb
import psycopg
import pytest
from databases import DuckDatabase, counts
from servers import pgbouncer, wait_for
from test_cache import Shop, said  # noqa: F401

import apriori_sql
from apriori_sql import InputError
from apriori_sql.caching.table import FORMAT

JOB = {"table": "sales", "time": "day", "cache": "counts", "min_support": "8%"}
FLAGS = ["--table", "sales", "--time", "day", "--cache", "counts", "--min-support", "8%"]
STORED = Path(__file__).parent / "caches"


def expected(shop):
    return shop.expected(Fraction(8, 100), None, None)[None]


def night(source, **options):
    with apriori_sql.mine(source, **JOB | options) as result:
        return counts(result.itemsets())


@pytest.mark.parametrize(
    ("setup", "options", "message"),
    [
        ("CREATE TABLE counts AS SELECT 1 AS kept", {}, "counts is not a cache"),
        ("CREATE TABLE counts (kept INTEGER)", {}, "counts is not a cache"),
        ("CREATE VIEW counts AS SELECT 1 AS apriori_sql_cache", {}, "stays|replace"),
        ("CREATE TABLE counts AS SELECT 1", {"cache": "sales"}, "is read by this run"),
        (
            "CREATE TABLE counts AS SELECT 'a' AS item, 'b' AS name, 1 AS apriori_sql_cache",
            {"labels": "counts"},
            "is read by this run",
        ),
        (
            "CREATE TABLE counts AS SELECT *, 1 AS apriori_sql_cache FROM sales",
            {"table": None, "query": "SELECT * FROM counts"},
            "is read by this run",
        ),
    ],
)
def test_another_table_is_never_overwritten(db, setup, options, message):
    Shop(db, 1, days=3)
    db.query(setup)
    before = db.query("SELECT * FROM counts"), db.query("SELECT * FROM sales")
    with pytest.raises(InputError, match=message):
        night(db.connection, **options)
    assert (db.query("SELECT * FROM counts"), db.query("SELECT * FROM sales")) == before


def test_a_result_never_takes_the_place_of_the_cache(db):
    schema = "main" if db.name == "duckdb" else "public"
    with Shop(db, 1).mine(min_support="30%") as result:
        for name in ("counts", f"{schema}.COUNTS"):
            with pytest.raises(InputError, match="both name"):
                result.itemsets().into(name, replace=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"time": None}, "needs --time"), ({"pull": True}, "leave out --pull")],
)
def test_options_that_rule_out_a_cache(options, message):
    with pytest.raises(InputError, match=message):
        night("postgresql://unused", **options)


def test_a_file_keeps_no_cache(tmp_path):
    (path := tmp_path / "sales.csv").write_text("tid,item,day\n1,a,1\n")
    with pytest.raises(InputError, match="DuckDB or PostgreSQL"):
        night(path, table=None)


def test_spark_keeps_no_cache(spark):
    with pytest.raises(InputError, match="DuckDB or PostgreSQL"):
        night(spark.connection)


def test_a_session_that_cannot_write_is_refused(postgres):
    Shop(postgres, 1, days=3)
    postgres.query("SET default_transaction_read_only = on")
    with pytest.raises(InputError, match="--cache must write"):
        night(postgres.connection)
    postgres.query("RESET default_transaction_read_only")


def test_the_command_writes_a_duckdb_file_and_a_script_that_replays(cli, tmp_path):
    path, script = tmp_path / "shop.duckdb", tmp_path / "run.sql"
    with duckdb.connect(path) as connection:
        Shop(DuckDatabase(connection), 1)
    for name in ("counts", "main.Counts", "shop.counts", "shop.main.counts"):
        assert "both name" in cli("itemsets", path, *FLAGS, "--into", name, code=2).stderr
    cli("itemsets", path, *FLAGS, "--min-rows", 9999, code=2)
    for way in ("did not exist yet", "Used the cache"):
        done = cli("itemsets", path, *FLAGS, "--trace", "--save-sql", script)
        assert way in done.stderr
        with duckdb.connect(path, read_only=True) as connection:
            rows = connection.execute(script.read_text()).fetchall()
        assert len(rows) == len(done.stdout.splitlines()) - 1
    with duckdb.connect(path) as connection:
        connection.execute("INSERT INTO sales VALUES (999, 'a', 31, NULL)").fetchall()
        with pytest.raises(duckdb.Error, match="has changed"):
            connection.execute(script.read_text()).fetchall()


@pytest.mark.slow
def test_the_script_of_each_kind_of_night_replays(db, said):  # noqa: F811
    shop = Shop(db, 1, daily=30)
    for way, change in (
        ("did not exist", shop.sell),
        ("Used the cache", lambda: shop.sell(2)),
        ("It now ends at", lambda: shop.add(shop.basket(1))),
        ("filled the cache", shop.sell),
    ):
        with shop.mine(min_support="8%") as result:
            script = result.itemsets().sql
        assert way in said()
        done = db.connection.execute(script)
        results = done.results() if db.name == "postgres" else [done]
        *_, rows = (each.fetchall() for each in results if each.description)
        assert {frozenset(items): count for items, _, count, *_ in rows} == expected(shop)
        change()


def test_a_commit_that_costs_the_work_tables_does_not_cost_the_answer(postgres, postgres_url, cli):
    shop = Shop(postgres, 1)
    for output in (["--into", "found"], []):
        postgres.query("DROP TABLE IF EXISTS counts")
        done = cli("itemsets", postgres_url, *FLAGS, "--work-schema", "public", *output)
        assert done.stderr.count("the cache") == 1
        assert postgres.query("SELECT 1 FROM counts")
    assert postgres.query("SELECT count(*) FROM found") == [(len(expected(shop)),)]
    postgres.query("DROP TABLE counts")
    with pgbouncer(postgres_url) as url:
        assert night(url) == expected(shop)
    assert postgres.query("SELECT 1 FROM counts")


def test_into_is_told_from_a_cache_that_does_not_exist_yet(postgres, postgres_url, cli):
    Shop(postgres, 1)
    done = cli("itemsets", postgres_url, *FLAGS, "--into", "public.counts", code=2)
    assert "both name" in done.stderr
    assert postgres.query("SELECT to_regclass('counts')") == [(None,)]
    postgres.query("CREATE SCHEMA results")
    cli("itemsets", postgres_url, *FLAGS, "--into", "results.counts")
    postgres.query("DROP SCHEMA results CASCADE")


def test_a_rolled_back_transaction_takes_the_cache_along(db, said):  # noqa: F811
    shop = Shop(db, 1)
    for _ in range(2):
        db.query("BEGIN")
        assert night(db.connection) == expected(shop)
        db.query("ROLLBACK")
        assert "did not exist yet" in said()


@pytest.mark.slow
def test_jobs_at_once_are_each_right_and_leave_a_whole_cache(db, request, said, caplog):  # noqa: F811
    shop = Shop(db, 1)
    url = db.name == "postgres" and request.getfixturevalue("postgres_url")
    for _ in range(3):
        sources = [url or db.connection.cursor() for _ in range(3)]
        with ThreadPoolExecutor(3) as jobs:
            assert list(jobs.map(night, sources)) == [expected(shop)] * 3
        caplog.clear()
        assert night(db.connection) == expected(shop)
        assert said().startswith("Used the cache")
        shop.add(shop.basket(1))


@pytest.mark.slow
def test_a_job_killed_while_it_writes_leaves_the_old_cache(postgres, postgres_url):
    shop = Shop(postgres, 1)
    night(postgres_url)
    old = postgres.query("SELECT * FROM counts")
    shop.add(shop.basket(1))
    # The job stalls when it has deleted the old rows.
    postgres.query(
        "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql"
        " AS 'BEGIN PERFORM pg_sleep(60); RETURN NULL; END';"
        "CREATE TRIGGER stall AFTER INSERT ON counts EXECUTE FUNCTION stall()"
    )
    command = [sys.executable, "-m", "apriori_sql", "itemsets", postgres_url, *FLAGS]
    with subprocess.Popen(command) as job:
        wait_for(
            lambda: postgres.query("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
        )
        job.kill()
    postgres.query("DROP TRIGGER stall ON counts")
    assert postgres.query("SELECT * FROM counts") == old
    assert night(postgres_url) == expected(shop)


def test_a_cache_that_cannot_be_written_does_not_cost_the_answer(postgres, postgres_url, cli):
    shop = Shop(postgres, 1)
    night(postgres_url)
    shop.add(shop.basket(1))
    with psycopg.connect(postgres_url) as other:
        other.execute("LOCK TABLE counts IN EXCLUSIVE MODE")
        postgres.query("SET lock_timeout = 10")
        with shop.mine(min_support="8%") as result:
            assert counts(result.itemsets()) == expected(shop)
            assert "was not written" in result.notices[-1]
        impatient = f"{postgres_url}?options=-clock_timeout%3D10"
        assert "not written" in cli("itemsets", impatient, *FLAGS, "--into", "found").stderr
    assert postgres.query("SELECT count(*) FROM found") == [(len(expected(shop)),)]


def test_a_cache_in_format_1_is_read_or_renewed(db, said):  # noqa: F811
    """The files must never change."""
    db.query((STORED / "sales.sql").read_text())
    db.query((STORED / f"format-1-{db.name}.sql").read_text())
    db.query("INSERT INTO sales VALUES (99, 'a', 10), (99, 'c', 10)")
    uncached = night(db.connection, min_support="25%", cache=None)
    assert night(db.connection, min_support="25%") == uncached
    # DuckDB does not promise to keep its hashes.
    must_read = FORMAT == 1 and db.name == "postgres"
    assert ("Used the cache" if must_read else "the cache counts") in said()
    assert night(db.connection, min_support="25%") == uncached
    assert "Used the cache" in said()
