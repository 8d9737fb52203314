"""PostgreSQL with the rights and in the places that analysts really have."""

import os
import random
import subprocess

import duckdb
import oracle
import psycopg
import pytest
import servers
from databases import counts, missing, splits

import apriori_sql

BASKETS = oracle.random_baskets(random.Random(4), 70, list("abcde"))
FREQUENT = oracle.itemsets(BASKETS, 5)
RULES = oracle.rules(FREQUENT, "1/2")
READ_ONLY = "?options=-c%20default_transaction_read_only%3Don"


@pytest.fixture
def table(postgres):
    return postgres.baskets(BASKETS)


@pytest.fixture
def analyst(postgres, postgres_url, table):
    """The URL of a role that may only read the table."""
    postgres.query("CREATE ROLE analyst LOGIN; GRANT USAGE ON SCHEMA public TO analyst")
    postgres.query(f"GRANT SELECT ON {table} TO analyst")
    yield postgres_url.replace("postgres@", "analyst@")
    postgres.query("DROP OWNED BY analyst; DROP ROLE analyst")
    postgres.query("GRANT TEMP ON DATABASE postgres TO PUBLIC")


def check(source, table, **options):
    """Mine, compare with the oracle, and give the script."""
    with apriori_sql.mine(source, table=table, min_count=5, **options) as result:
        assert counts(result.itemsets()) == FREQUENT
        rules = result.rules()
        assert splits(rules) == splits(rules.to_arrow().to_pylist()) == RULES
        return rules.sql


def psql(url, script):
    command = [servers.program("psql"), "-XAtq", "-v", "ON_ERROR_STOP=1", url]
    return subprocess.run(
        command, input=script, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def test_select_and_temp_are_enough(analyst, table):
    assert "CREATE TEMP TABLE" in check(analyst, table)
    with pytest.raises(apriori_sql.InputError, match="CREATE privilege on the schema public"):
        check(analyst, table, work_schema="public")


def test_without_temp_nothing_is_created(postgres, analyst, table, counting):
    postgres.query("REVOKE TEMP ON DATABASE postgres FROM PUBLIC")
    assert "CREATE" not in check(analyst, table, counting=counting)


def test_read_only_is_not_overridden(postgres_url, table, cli):
    with psycopg.connect(postgres_url) as connection:
        connection.read_only = True
        assert "CREATE" not in check(connection, table)
    assert "read-only" in cli("rules", postgres_url + READ_ONLY, "--into", "r", code=2).stderr


def test_the_rule_budget_holds_where_nothing_is_stored(postgres, postgres_url):
    table = postgres.baskets(["abcde"])
    with apriori_sql.mine(postgres_url + READ_ONLY, table=table, min_count=1) as result:
        assert len(result.rules(max_rules=180)) == 180
        with pytest.raises(apriori_sql.BudgetError, match="--max-rules is 179"):
            result.rules(max_rules=179)


def test_a_hot_standby(postgres_url, table):
    with servers.server(primary=postgres_url) as standby:
        assert "CREATE" not in check(standby.url, table)
        check(standby.url, table, pull=True)


def test_pgbouncer_in_transaction_mode(postgres, postgres_url, table):
    with servers.pgbouncer(postgres_url) as url, psycopg.connect(url, autocommit=True) as caller:
        check(url, table)
        check(caller, table)
        with caller.transaction():
            check(caller, table)
        with apriori_sql.mine(url, table=table, min_count=5) as result:
            rules = result.rules()
            rules.into("rules")
            assert postgres.query("SELECT count(*) FROM rules") == [(len(RULES),)]
            assert not postgres.query("SELECT 1 FROM pg_class WHERE starts_with(relname, '_ap_')")
            assert splits(rules) == RULES


def test_a_work_schema_is_never_seen_to_hold_anything(postgres, postgres_url, table):
    with apriori_sql.mine(postgres_url, table=table, min_count=5, work_schema="public") as result:
        result.rules().into("rules")
        assert splits(result.rules()) == RULES
        assert not postgres.query("SELECT 1 FROM pg_class WHERE relpersistence = 'u'")
    assert 'CREATE UNLOGGED TABLE "public"' in check(
        postgres.connection, table, work_schema="public"
    )


@pytest.mark.parametrize("how", ["own", "read only", "read committed", "value"])
def test_one_snapshot_serves_a_run(postgres, postgres_url, table, how, caplog):
    def write_at_each_stage(record):
        is_stage = record.levelname == "DEBUG" and record.getMessage() != "Read the source"
        if is_stage and how != "value":
            postgres.query(f"INSERT INTO {table} SELECT max(tid) + 1, 'a' FROM {table}")
        return True

    caplog.set_level("DEBUG", "apriori_sql")
    caplog.handler.addFilter(write_at_each_stage)
    with psycopg.connect(postgres_url) as caller:
        caller.execute("SELECT 1")
        source = {"read only": postgres_url + READ_ONLY, "read committed": caller}
        options = {"table": table, "min_count": 5, "value": "1" if how == "value" else None}
        try:
            with apriori_sql.mine(source.get(how, postgres_url), **options) as result:
                postgres.query(f"DELETE FROM {table} WHERE item = 'b'")
                rows = list(result.itemsets())
        finally:
            caplog.handler.removeFilter(write_at_each_stage)
    assert counts(rows) == FREQUENT
    if how == "value":
        assert all(row["value"] == row["count"] * row["size"] for row in rows)


def test_names_and_collations(postgres, postgres_url):
    if not postgres.query("SELECT 1 FROM pg_collation WHERE collprovider = 'i'"):
        missing("needs a PostgreSQL built with ICU")
    postgres.query("""
        CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
        CREATE TABLE "Order Lines" ("Order" text COLLATE blind, "SKU%" text COLLATE blind);
        INSERT INTO "Order Lines" VALUES ('x', 'a'), ('x', 'A'), ('X', 'a');
        CREATE VIEW "Seen" AS TABLE "Order Lines\"""")
    for name in ('public."Order Lines"', "Seen"):
        with apriori_sql.mine(postgres_url, table=name, item="SKU%", min_count=1) as result:
            assert counts(result.itemsets()) == oracle.itemsets([{"a", "A"}, {"a"}], 1)


@pytest.mark.parametrize("pull", [False, True])
def test_row_level_security_is_reported(postgres, analyst, table, pull):
    postgres.query(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY")
    postgres.query(f"CREATE POLICY few ON {table} USING (tid < 10)")
    with apriori_sql.mine(
        analyst, query=f"SELECT * FROM {table}", min_count=1, pull=pull
    ) as result:
        assert result.baskets == 10
        assert any(f"Row-level security applies to {table}" in text for text in result.notices)


@pytest.mark.parametrize("options", [{}, {"work_schema": "public"}, {"memory_limit": "80MB"}])
def test_a_saved_script_replays_twice_in_psql(postgres_url, table, options):
    script = check(postgres_url, table, **options)
    assert len(psql(postgres_url, script * 2).splitlines()) == 2 * len(RULES)


@pytest.mark.slow
def test_an_offline_script_and_a_view_agree(postgres, postgres_url, table, counting):
    options = {"table": table, "min_count": 5, "counting": counting, "levels": 6}
    statement = apriori_sql.sql("postgres", single_statement=True, **options)
    postgres.query(f"CREATE VIEW rules AS {statement}")
    viewed = psql(postgres_url, "TABLE rules")
    assert len(viewed.splitlines()) == len(RULES)
    assert psql(postgres_url, apriori_sql.sql("postgres", **options)) == viewed


def test_one_statement_keeps_steps_of_over_a_thousand_rows(postgres):
    baskets = [{tid % 40, 40 + tid % 43} for tid in range(2500)]
    options = {"table": postgres.baskets(baskets), "min_count": 1, "max_length": 2}
    statement = apriori_sql.sql("postgres", rules=False, single_statement=True, **options)
    found = {frozenset(row[0]): row[2] for row in postgres.query(statement)}
    assert found == oracle.itemsets(baskets, 1)


def test_a_pulled_script_says_how_to_replay_it(postgres_url, table, tmp_path, monkeypatch):
    script = check(postgres_url, table, pull=True, where="tid::text ~ '^[0-9]'")
    copy = script[script.index("-- COPY") : script.index("(FORMAT csv);") + 13]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lines.csv").write_text(psql(postgres_url, copy.replace("\n-- ", "\n")[3:]))
    assert len(duckdb.connect().execute(script).fetchall()) == len(RULES)


def test_the_session_is_named_and_limited(postgres_url, monkeypatch):
    names = ("application_name", "work_mem", "max_parallel_workers_per_gather")
    query = " UNION ALL ".join(f"SELECT 1, current_setting('{name}')" for name in names)
    given = psycopg.conninfo.conninfo_to_dict(postgres_url)
    monkeypatch.setitem(os.environ, "PGUSER", given["user"])
    url = postgres_url.replace("postgresql://postgres@", "postgresql+psycopg://")
    query = f"SELECT * FROM ({query}) AS s (tid, item)"
    with apriori_sql.mine(url, query=query, min_count=1, threads=4, memory_limit="1GB") as result:
        assert result.itemsets(min_length=3).head()[0]["items"] == ["3", "32MB", "apriori-sql"]


def test_any_keyword_may_start_an_address(postgres_url, table):
    given = psycopg.conninfo.conninfo_to_dict(postgres_url)
    check(f"application_name=nightly {psycopg.conninfo.make_conninfo(**given)}", table)


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://me:hush@{place}/db",
        "postgresql+psycopg://me:hush@{place}/db",
        "postgresql://me:100%hush@{place}/db",
        "postgresql://me:a b hush@{place}/db",
        "postgresql:/me:hush@{place}/db",
        "postgresql://me@{place}/db?password=hush&nonsense=1",
        "postgresql://me:hush@[{place}/db",
        "host=127.0.0.1 port={port} password=hush",
        "host=127.0.0.1 port={port} password=a hush",
    ],
)
def test_no_password_is_shown(address):
    port = servers.free_port()
    with pytest.raises(apriori_sql.AprioriError, match=r"malformed|Could not connect") as caught:
        apriori_sql.mine(address.format(place=f"127.0.0.1:{port}", port=port))
    assert "hush" not in f"{caught.value} {caught.value.__context__}"


@pytest.mark.parametrize("user", ["me:a@127.0.0.1,", "127.0.0.1:{port}/hush", "127.0.0.1:hush/a"])
def test_a_password_that_libpq_would_misread_is_refused(user):
    port = servers.free_port()
    with pytest.raises(apriori_sql.InputError, match="percent-encode"):
        apriori_sql.mine(f"postgresql://{user.format(port=port)}@127.0.0.1:{port}/db")


def test_a_password_that_works_is_not_kept_in_sight(postgres_url, table, cli, tmp_path):
    url = postgres_url.replace("postgres@", "postgres:hush@")
    done = cli("rules", url, "--save-sql", "run.sql", "--trace")
    with apriori_sql.mine(url) as result:
        shown = f"{result!r} {result.rules().settings}"
    assert "hush" not in done.stderr + shown + (tmp_path / "run.sql").read_text()


def test_pull_takes_lookups_from_the_server_and_from_here(postgres, postgres_url, table):
    taxonomy = postgres.table([("a", "vowel"), ("e", "vowel")], ["child", "parent"])
    options = {"table": table, "min_count": 5, "taxonomy": taxonomy, "labels": {"b": "bee"}}
    with (
        apriori_sql.mine(postgres_url, **options) as inside,
        apriori_sql.mine(postgres_url, pull=True, **options) as pulled,
    ):
        assert frozenset(["vowel", "bee"]) in counts(pulled.itemsets())
        assert list(pulled.rules()) == list(inside.rules())
        assert not postgres.query(
            "SELECT 1 FROM pg_stat_activity WHERE state = 'idle in transaction'"
        )
