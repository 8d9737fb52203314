"""Every count comes from one state of the source, whoever writes to it meanwhile."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import oracle
import psycopg
import pytest
from databases import counts
from servers import wait_for

import apriori_sql

NEW = [{"a", "b"}, {"a", "b"}, {"a"}, {"b", "c"}]
ROWS = ", ".join(f"({tid}, '{item}')" for tid, basket in enumerate(NEW) for item in basket)
RELOAD = f"TRUNCATE lines; INSERT INTO lines VALUES {ROWS}"
WAITING = "SELECT 1 FROM pg_locks WHERE NOT granted"


@pytest.fixture
def shop(postgres):
    postgres.query(f"""
        CREATE TABLE lines (tid int, item text) PARTITION BY RANGE (tid);
        CREATE TABLE early PARTITION OF lines FOR VALUES FROM (0) TO (2);
        CREATE TABLE late PARTITION OF lines FOR VALUES FROM (2) TO (999);
        INSERT INTO lines VALUES {ROWS};
        CREATE VIEW seen AS TABLE lines;
        CREATE FUNCTION all_lines() RETURNS SETOF lines LANGUAGE plpgsql STABLE
          AS 'BEGIN RETURN QUERY SELECT * FROM lines; END'""")
    return postgres


def during(shop, url, change, work):
    """Does the work while another session's change is under way, which ends when it waits."""
    with ThreadPoolExecutor() as pool, psycopg.connect(url) as loader:
        loader.execute(change)
        running = pool.submit(work)
        wait_for(lambda: running.done() or shop.query(WAITING))
        loader.commit()
        return running.result()


def mined(source, **options):
    with apriori_sql.mine(source, min_count=1, **options) as result:
        return result.baskets, counts(result.itemsets())


@pytest.mark.parametrize(
    ("options", "change"),
    [
        ({"table": "lines"}, RELOAD),
        ({"table": "seen"}, RELOAD),
        ({"query": "SELECT * FROM seen"}, RELOAD),
        ({"table": "lines", "pull": True}, RELOAD),
        ({"table": "lines", "work_schema": "public"}, RELOAD),
        ({"query": "SELECT * FROM generate_series(0, 3) AS tid JOIN lines USING (tid)"}, RELOAD),
        (
            {"table": "lines"},
            "CREATE TEMP TABLE t AS TABLE late; TRUNCATE late; INSERT INTO late TABLE t",
        ),
        (
            {"table": "seen"},
            "CREATE TABLE t AS TABLE lines; CREATE OR REPLACE VIEW seen AS TABLE t",
        ),
        (
            {"table": "lines"},
            "CREATE TABLE t AS TABLE lines; DROP TABLE lines CASCADE;"
            " ALTER TABLE t RENAME TO lines",
        ),
    ],
)
def test_a_reload_is_waited_for(shop, postgres_url, options, change):
    found = during(shop, postgres_url, change, lambda: mined(postgres_url, **options))
    assert found == (len(NEW), oracle.itemsets(NEW, 1))


def test_a_later_question_waits_too(shop, postgres_url):
    with apriori_sql.mine(postgres_url, table="lines", min_count=1, max_length=1) as result:
        found = during(shop, postgres_url, RELOAD, lambda: counts(result.itemsets(max_length=2)))
    assert found == oracle.itemsets(NEW, 1)


def test_a_reload_inside_a_function_fails_the_run(shop, postgres_url):
    query = "SELECT * FROM all_lines()"
    with pytest.raises(apriori_sql.DatabaseError, match=r"reloaded public\.(early|late)"):
        during(shop, postgres_url, RELOAD, lambda: mined(postgres_url, query=query))


def test_a_snapshot_from_before_a_reload_fails_the_run(shop, postgres_url):
    with psycopg.connect(postgres_url) as caller:
        caller.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        caller.execute("SELECT 1")
        shop.query(RELOAD)
        with pytest.raises(apriori_sql.DatabaseError, match="in a new transaction"):
            mined(caller, table="lines")


@contextmanager
def writing(db, table, monkeypatch):
    """Another session adds the basket {a, b} before each statement that is recorded."""
    real, other = apriori_sql.engines.base.Engine.recording, db.connection.cursor()

    def recording(*arguments):
        other.execute(
            f"INSERT INTO {table} SELECT max(tid) + 1, unnest(ARRAY['a', 'b']) FROM {table}"
        )
        return real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(apriori_sql.engines.base.Engine, "recording", recording)
        yield


@pytest.mark.parametrize("how", ["idle", "read committed", "work schema"])
def test_with_no_snapshot_and_no_copy_a_change_fails(postgres, postgres_url, how, monkeypatch):
    table, other = postgres.baskets(["ab"] * 3), postgres.baskets(["ab"])
    options = {"table": table, "work_schema": "public" if how == "work schema" else None}
    with psycopg.connect(postgres_url) as caller:
        caller.read_only = how != "work schema"
        if how == "read committed":
            caller.execute("SELECT 1")
        with writing(postgres, other, monkeypatch):
            assert mined(caller, **options) == (3, oracle.itemsets(["ab"] * 3, 1))
        with writing(postgres, table, monkeypatch):
            with pytest.raises(apriori_sql.DatabaseError, match="REPEATABLE READ"):
                mined(caller, **options)
            caller.rollback()
            caller.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            with caller.transaction():
                baskets, found = mined(caller, **options)
    assert set(found.values()) == {baskets}


@pytest.mark.parametrize("command", ["mine", "evaluate", "supporting_baskets", "profile"])
def test_a_writer_beside_a_callers_connection(db, request, command, monkeypatch):
    table = db.baskets(["ab"] * 3)
    db.query("CREATE TABLE rules AS SELECT ARRAY['a'] AS antecedent, ARRAY['b'] AS consequent")
    source = db.connection if db.name == "duckdb" else request.getfixturevalue("postgres_url")
    with writing(db, table, monkeypatch):
        if command == "profile":
            profile = apriori_sql.profile(source, table=table)
            assert profile.lines == 2 * profile.baskets
        elif command == "mine":
            with apriori_sql.mine(source, table=table, min_count=1, max_length=1) as result:
                for length in (1, 2):
                    found = counts(result.itemsets(max_length=length))
                    assert set(found.values()) == {result.baskets}
        else:
            with getattr(apriori_sql, command)(source, table=table, rules="rules") as rows:
                found = [row.get("count", 1) for row in rows]
                assert sum(found) == rows.baskets
