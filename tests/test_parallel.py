"""Steps in parts: side by side in PostgreSQL's workers, and in rounds."""

import random
import re

import oracle
import psycopg
import pytest
from databases import counts

import apriori_sql
from apriori_sql.engines.postgres import engine, parallel, settings

BASKETS = oracle.random_baskets(random.Random(1), 1200, list("abcdefg"))
EXPECTED = oracle.itemsets(BASKETS, 5)


@pytest.fixture
def table(postgres, monkeypatch):
    monkeypatch.setattr(parallel, "ROWS_A_PROCESS", 20)
    return postgres.table([(t, item) for t, basket in enumerate(BASKETS) for item in basket])


@pytest.mark.parametrize("counting", ["dense", "sparse"])
@pytest.mark.parametrize("threads", [1, 2, 6])
def test_parts_and_rounds_give_the_whole(postgres_url, table, monkeypatch, counting, threads):
    monkeypatch.setattr(settings, "join_rows", lambda _: 400)
    options = {"min_count": 5, "counting": counting, "threads": threads, "work_schema": "public"}
    with apriori_sql.mine(postgres_url, table=table, **options) as result:
        assert counts(result.itemsets()) == EXPECTED
        assert (f"In {threads} parts" in result.sql) == (threads > 1)
        assert ("pair_bits_v2" in result.sql) == (counting == "sparse")


@pytest.mark.parametrize("workers", [2, 8, 32])
def test_the_workers_are_planned(postgres_url, table, monkeypatch, workers):
    plans = {}

    def explain(self, name, select):
        if "side by side" in select.purpose:
            plan = self.session.run(f"EXPLAIN (FORMAT json) {select.sql}")[0][0][0][0]["Plan"]
            plans[re.sub(r".*_ap_\w{6}_|_v\d+", "", name)] = plan
        return create(self, name, select)

    create = engine.Postgres._create
    monkeypatch.setattr(engine.Postgres, "_create", explain)
    # With the usual costs, the planner would start no process for so few rows.
    monkeypatch.setattr(parallel, "COSTS", dict.fromkeys(parallel.COSTS, "0"))
    options = {"min_count": 5, "max_length": 2, "threads": workers + 1, "work_schema": "public"}
    for counting in ("dense", "sparse"):
        apriori_sql.mine(postgres_url, table=table, counting=counting, **options).close()
    assert set(plans) == {"sieve", "pair_bits", "bitmaps_1"}
    for plan in plans.values():
        (append,) = plan["Plans"]
        assert (plan["Node Type"], plan["Workers Planned"]) == ("Gather", workers)
        assert (append["Node Type"], append["Parallel Aware"]) == ("Append", True)


@pytest.mark.parametrize(("allowed", "parts"), [(0, 0), (3, 4)])
def test_into_works_in_its_schema_with_the_servers_workers(
    cli, postgres, postgres_url, table, tmp_path, allowed, parts
):
    url = f"{postgres_url}?options=-cmax_parallel_workers_per_gather%3D{allowed}"
    saved, found = tmp_path / "run.sql", f"{table}_found"
    cli("itemsets", url, "--table", table, "--min-count", 5, "--into", found, "--save-sql", saved)
    script, asked = saved.read_text(), f"SELECT items, count FROM {found}"
    assert ("CREATE UNLOGGED" in script) == (f"In {parts} parts" in script) == bool(parts)
    assert {frozenset(items): n for items, n in postgres.query(asked)} == EXPECTED

    postgres.query(f"DROP TABLE {found}")
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(script)
    assert {frozenset(items): n for items, n in postgres.query(asked)} == EXPECTED
    assert not postgres.query("SELECT 1 FROM pg_class WHERE relpersistence = 'u'")


def test_a_long_serial_run_says_once_what_would_speed_it_up(cli, postgres_url, table, monkeypatch):
    monkeypatch.setattr(engine, "LONG_SECONDS", 1e-9)
    command = ["itemsets", postgres_url, "--table", table, "--min-count", 5]
    assert cli(*command).stderr.count("--work-schema") == 1
    assert "--work-schema" not in cli(*command, "--work-schema", "public").stderr
