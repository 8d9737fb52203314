"""Whatever stops a run, nothing is left running or half written, and the old result stays."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import duckdb
import psycopg
import pytest
import servers
from servers import wait_for

import apriori_sql

SLOW = "SELECT 1 AS tid, 'a' AS item FROM pg_sleep(60)"
OURS = "FROM pg_stat_activity WHERE application_name = 'apriori-sql'"


@contextmanager
def started(folder, *arguments):
    command = [sys.executable, "-m", "apriori_sql", "itemsets", *arguments]
    # A shell's background job inherits an ignored Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        signal.signal(signal.SIGINT, before)
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize(
    "fault, code, more",
    [
        (signal.SIGINT, 130, []),
        (signal.SIGINT, 130, ["--pull"]),
        (signal.SIGTERM, 130, []),
        (signal.SIGKILL, -9, ["--work-schema", "public"]),
        ("dropped", 1, []),
        ("dropped", 1, ["--pull"]),
    ],
)
def test_a_stopped_run_leaves_nothing(postgres, postgres_url, tmp_path, fault, code, more):
    (tmp_path / "out.csv").write_text("old")
    postgres.query("CREATE TABLE found AS SELECT 'old' AS row")
    outputs = ["--output", "out.csv", "--into", "found", "--replace"]
    with started(tmp_path, postgres_url, "--query", SLOW, *outputs, *more) as process:
        wait_for(lambda: postgres.query(f"SELECT 1 {OURS} AND wait_event = 'PgSleep'"))
        if fault == "dropped":
            postgres.query(f"SELECT pg_terminate_backend(pid) {OURS}")
        else:
            process.send_signal(fault)
        wait_for(lambda: not postgres.query(f"SELECT 1 {OURS} AND state = 'active'"), seconds=2)
        said = process.communicate()[1]
    assert process.returncode == code and "Traceback" not in said
    assert ("connection to PostgreSQL was lost" in said) == (fault == "dropped")
    assert not postgres.query("SELECT 1 FROM pg_class WHERE starts_with(relname, '_ap_')")
    assert postgres.query("TABLE found") == [("old",)]
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.csv": "old"}


@pytest.mark.parametrize("fault, code", [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_leaves_a_duckdb_file_as_it_was(tmp_path, fault, code):
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.execute("CREATE TABLE found AS SELECT 'old'").fetchall()
    endless = "SELECT 1 AS tid, max(hash(range)) AS item FROM range(1000000000000)"
    arguments = ["shop.duckdb", "--query", endless, "--into", "found", "--replace"]
    with started(tmp_path, *arguments) as process:
        time.sleep(3)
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
