"""Whatever stops a run, nothing is left running or half written, and the old result stays."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import psycopg
import pytest
import servers
from servers import wait_for

import apriori_sql

SLOW = "SELECT 1 AS tid, 'a' AS item FROM pg_sleep(60)"
QUICK = "SELECT 1 AS tid, 'a' AS item"
OURS = "FROM pg_stat_activity WHERE application_name = 'apriori-sql'"
# DuckDB has no triggers. In this program, the rows to publish never end, and say when they begin.
ENDLESS_WRITE = """
import sys
from apriori_sql.cli import main
from apriori_sql.engines.duckdb import DuckDB

def endlessly(engine, rows, *more, publish=DuckDB.publish, **named):
    def begun() -> bool:
        print("writing", file=sys.stderr, flush=True)
        return True

    engine.connection.create_function("begun", begun, side_effects=True)
    first = "CASE WHEN range = 0 THEN begun() ELSE hash(range) = 0 END"
    late = f"SELECT found.* FROM ({rows.text}) AS found, range(1000000000000) WHERE {first}"
    return publish(engine, type(rows)(late), *more, **named)

DuckDB.publish = endlessly
main()
"""


@contextmanager
def started(folder, *arguments, program=("-m", "apriori_sql")):
    command = [sys.executable, *program, "itemsets", *arguments]
    # A shell's background job inherits an ignored Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        signal.signal(signal.SIGINT, before)
        try:
            yield process
        finally:
            process.kill()


def stop_while_asleep(postgres, process, fault):
    wait_for(lambda: postgres.query(f"SELECT 1 {OURS} AND wait_event = 'PgSleep'"))
    if fault == "dropped":
        postgres.query(f"SELECT pg_terminate_backend(pid) {OURS}")
    else:
        process.send_signal(fault)
    wait_for(lambda: not postgres.query(f"SELECT 1 {OURS} AND state = 'active'"), seconds=5)
    said = process.communicate()[1]
    assert process.returncode == {"dropped": 1, signal.SIGKILL: -9}.get(fault, 130), said
    assert "Traceback" not in said
    assert ("connection to PostgreSQL was lost" in said) == (fault == "dropped")
    assert not postgres.query("SELECT 1 FROM pg_class WHERE starts_with(relname, '_ap_')")


@pytest.mark.parametrize(
    "fault, more",
    [
        (signal.SIGINT, []),
        (signal.SIGINT, ["--pull"]),
        (signal.SIGTERM, []),
        (signal.SIGKILL, ["--work-schema", "public"]),
        ("dropped", []),
        ("dropped", ["--pull"]),
    ],
)
@pytest.mark.slow
def test_a_stopped_read_leaves_nothing(postgres, postgres_url, tmp_path, fault, more):
    with started(tmp_path, postgres_url, "--query", SLOW, "-o", "out.csv", *more) as process:
        stop_while_asleep(postgres, process, fault)
    assert list(tmp_path.iterdir()) == []


# A table with the result's columns is emptied by DELETE. Any other is truncated and altered.
SAME = "ARRAY['old'] AS items, 1 AS size, 1::bigint AS count, 1::float8 AS support"
OTHER = "'old' AS row"


@pytest.mark.parametrize(
    "fault, old, more",
    [
        (signal.SIGINT, SAME, []),
        (signal.SIGINT, OTHER, ["--pull"]),
        (signal.SIGTERM, OTHER, []),
        (signal.SIGKILL, OTHER, ["--work-schema", "public"]),
        (signal.SIGKILL, SAME, ["--pull"]),
        ("dropped", SAME, []),
        ("dropped", OTHER, ["--pull"]),
    ],
    ids=lambda value: {SAME: "same", OTHER: "other"}.get(str(value)),
)
@pytest.mark.slow
def test_a_stopped_write_leaves_the_old_table(postgres, postgres_url, tmp_path, fault, old, more):
    # The run sleeps when the old rows are gone and the new ones are in.
    postgres.query(f"""
        CREATE TABLE found AS SELECT {old};
        CREATE FUNCTION sleep() RETURNS trigger LANGUAGE plpgsql
          AS 'BEGIN PERFORM pg_sleep(60); RETURN NULL; END';
        CREATE TRIGGER sleep AFTER INSERT ON found EXECUTE FUNCTION sleep()""")
    arguments = ["--query", QUICK, "--min-count=1", "--into", "found", "--replace", *more]
    with started(tmp_path, postgres_url, *arguments) as process:
        stop_while_asleep(postgres, process, fault)
    assert postgres.query("TABLE found") == postgres.query(f"SELECT {old}")


@pytest.mark.parametrize("fault, code", [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_write_leaves_a_duckdb_file_as_it_was(tmp_path, fault, code):
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.execute(f"CREATE TABLE found AS SELECT {OTHER}").fetchall()
    arguments = ["shop.duckdb", "--query", QUICK, "--min-count=1", "--into", "found", "--replace"]
    with started(tmp_path, *arguments, program=("-c", ENDLESS_WRITE)) as process:
        assert process.stderr.readline() == "writing\n"
        process.send_signal(fault)
        assert process.wait(timeout=10) == code
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        assert connection.execute("SHOW TABLES").fetchall() == [("found",)]
        assert connection.execute("FROM found").fetchall() == [("old",)]


def test_a_server_restart():
    with servers.server() as server:
        options = {"query": "SELECT 1 AS tid, 2 AS item", "work_schema": "public"}
        with apriori_sql.mine(server.url, **options) as result:
            server.stop()
            server.start()
            with pytest.raises(apriori_sql.DatabaseError, match="was lost"):
                result.itemsets()
        with psycopg.connect(server.url) as connection:
            left = "SELECT 1 FROM pg_class WHERE starts_with(relname, '_ap_')"
            assert not connection.execute(left).fetchall()


@pytest.mark.parametrize("pull", [False, True])
def test_the_servers_timeout_holds_and_spares_the_callers_transaction(postgres, pull):
    with postgres.connection.transaction():
        postgres.query("CREATE TABLE mine (); SET LOCAL statement_timeout = '500ms'")
        with pytest.raises(apriori_sql.DatabaseError, match="statement_timeout"):
            apriori_sql.mine(postgres.connection, query=SLOW, pull=pull)
    assert postgres.query("TABLE mine") == []


def test_the_servers_limit_on_disk_is_explained(postgres):
    postgres.query("SET temp_file_limit = '64kB'")
    query = "SELECT i AS tid, i AS item FROM generate_series(1, 100000) AS i"
    with pytest.raises(apriori_sql.DatabaseError, match=r"temp_file_limit.*Raise the support"):
        apriori_sql.mine(postgres.connection, query=query, memory_limit="1MB")


def test_a_file_that_cannot_grow_leaves_the_old_one(db, tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "out.csv").write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with db.mine([set(range(9))], min_count=1) as result:
        itemsets = result.itemsets()
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
        try:
            with pytest.raises(apriori_sql.DatabaseError, match="too large"):
                itemsets.save(tmp_path / "out.csv")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert len(list(itemsets)) == 511
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.csv": "old"}
