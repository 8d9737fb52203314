"""What a scheduled job relies on: its settings, its guards, and its secrets."""

import json
import random
import signal
import subprocess
import sys
from datetime import UTC, datetime
from importlib.metadata import version

import oracle
import pytest
from databases import ROOT, counts
from servers import wait_for

import apriori_sql
from apriori_sql import InputError

TEXTBOOK = ROOT / "examples/textbook.csv"


def test_config_holds_options_and_the_command_line_wins(cli, tmp_path):
    (tmp_path / "job.toml").write_text(
        f"source = '{TEXTBOOK}'\nmin-count = 2\nmin_confidence = 0.7\nmeasure = ['jaccard']\n"
    )
    typed = [TEXTBOOK, "--min-count", 2, "--measure", "jaccard", "--min-confidence"]
    assert cli("rules", "--config", "job.toml").stdout == cli("rules", *typed, 0.7).stdout
    overridden = cli("rules", "--config", "job.toml", "--min-confidence", 0.3).stdout
    assert overridden == cli("rules", *typed, 0.3).stdout
    with apriori_sql.mine(TEXTBOOK, config=tmp_path / "job.toml") as result:
        assert len(result.rules()) == 6


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min-suport = 0.1", "Did you mean min_support"),
        ("min-count = 2\nmin_count = 3", "a key twice"),
        ("table = ['a', 'b']", "must be one value"),
        ("min-support = 1%", "line 1"),
        ("output = 3", "must be text"),
        ("save-sql = 'job.toml'", "is an input"),
    ],
)
def test_a_mistake_in_the_config_is_an_error(cli, tmp_path, text, message):
    (tmp_path / "job.toml").write_text(text)
    assert message in cli("rules", TEXTBOOK, "--config", "job.toml", code=2).stderr


@pytest.mark.parametrize(
    ("options", "message"), [({"where": "tid < 0"}, "no baskets"), ({"min_rows": 3}, "has 2 rows")]
)
def test_a_poor_result_leaves_the_old_table(db, options, message):
    table = db.baskets(["ab", "ab"])
    db.query("CREATE TABLE prod AS SELECT 1 AS kept")
    with (
        pytest.raises(InputError, match=message),
        apriori_sql.mine(db.connection, table=table, min_count=1, **options) as result,
    ):
        result.rules().into("prod", replace=True)
    assert db.query("SELECT kept FROM prod") == [(1,)]


def test_a_result_table_says_how_it_was_made(db):
    query = f"SELECT * FROM {db.baskets(['ab', 'ab'])} WHERE item <> 'password=hunter2'"
    with apriori_sql.mine(db.connection, query=query, min_count=2) as result:
        result.rules().into("prod")
    ((comment,),) = db.query(
        "SELECT comment FROM duckdb_tables() WHERE table_name = 'prod'"
        if db.name == "duckdb"
        else "SELECT obj_description('prod'::regclass)"
    )
    made = json.loads(comment)
    assert (made["kind"], made["baskets"], made["--min-count"]) == ("rules", 2, "2")
    assert made["--query"] == query.replace("hunter2", "***")
    assert made["made_by"] == f"apriori-sql {version('apriori-sql')}"
    assert abs(datetime.now(UTC) - datetime.fromisoformat(made["made_at"])).total_seconds() < 60


def test_every_condition_holds_and_other_options_are_given_once(cli):
    mined = ["itemsets", TEXTBOOK, "--min-count", 1, "--format", "csv"]
    both = cli(*mined, "--where", "item <> 'I1' OR false", "--where", "item <> 'I2'").stdout
    assert "I1" not in both and "I2" not in both and "I3" in both
    assert cli(*mined, "--filter", "size = 1", "--filter", "count = 6").stdout.count("\n") == 3
    assert "--min-count is given 2 times" in cli(*mined, "--min-count", 2, code=2).stderr
    assert "--into" in cli(*mined, "--into", "", code=2).stderr
    assert "not UTF-8" in cli(*mined, "--exclude", "\udcff", code=2).stderr
    assert (
        "--min-lift" in cli("sql", "--itemsets", "--min-count", 2, "--min-lift", 2, code=2).stderr
    )


def test_sort_takes_a_direction(db):
    with db.mine(["abc", "ab", "a"], min_count=1, max_length=1) as result:
        assert [row["count"] for row in result.itemsets(sort="count:asc", top=2)] == [1, 2]
        assert [row["items"] for row in result.itemsets(sort="items:DESC", top=1)] == [["c"]]


@pytest.mark.parametrize("before", [["sql", "--min-count", 2], [], ["rules", TEXTBOOK, "--top"]])
def test_a_misplaced_address_is_not_repeated(cli, before):
    said = cli(*before, "postgresql://u:hunter2@127.0.0.1/db", code=2).stderr
    assert "hunter2" not in said and "u:***@" in said


def test_a_script_for_any_data_is_never_changed_by_hiding():
    script = apriori_sql.sql(min_count=1, where=["token = 1", '"pwd" = 2'], exclude="/a?token=b")
    assert "(token = 1)" in script and "'/a?token=b'" in script and "***" not in script
    with pytest.raises(InputError, match="--query seems to hold a password"):
        apriori_sql.sql(min_count=1, query="SELECT * FROM dblink('sslpassword=hunter2', 'x')")


@pytest.mark.parametrize("command", [apriori_sql.related, apriori_sql.substitutes])
def test_a_table_that_a_filter_reads_is_not_replaced(db, command):
    table = db.baskets(["ab", "ab", "c"])
    db.query("CREATE TABLE lim AS SELECT 1 AS x")
    with (
        command(db.connection, table=table, filter="count > (SELECT x FROM lim)") as rows,
        pytest.raises(InputError, match="read by this run"),
    ):
        rows.into("lim", replace=True)


def test_a_default_does_not_outrank_the_config(tmp_path):
    (tmp_path / "job.toml").write_text("min-confidence = 0.45")
    options = {"next": True, "customer": "who", "time": "day"}
    assert "confidence 45%" in apriori_sql.sql(min_count=1, config=tmp_path / "job.toml", **options)
    assert "MACRO" in apriori_sql.sql(function="mined", **options)


def test_a_script_keeps_no_password(db):
    query = f"SELECT * FROM {db.baskets(['ab'])} WHERE item <> 'host=h password=hunter2'"
    with apriori_sql.mine(db.connection, query=query, min_count=1) as result:
        assert "hunter2" not in str(result.rules().settings)
        assert "hunter2" not in result.rules().sql + result.sql and "password=***" in result.sql


@pytest.mark.parametrize("kind", ["all", "closed"])
def test_another_support_is_mined_again_only_if_it_is_lower(db, kind):
    baskets = oracle.random_baskets(random.Random(5), 60, range(6))
    with db.mine(baskets, min_count=8, kind=kind) as result:
        for changes, minings in [({"min_support": "1/4"}, 1), ({"min_count": 3}, 2), ({}, 2)]:
            with db.mine(baskets, kind=kind, **changes or {"min_count": 8}) as fresh:
                assert counts(result.itemsets(**changes)) == counts(fresh.itemsets())
            assert result.sql.count("-- ==== Level 1 ") == minings


def test_a_hang_up_leaves_no_folder(tmp_path):
    command = [sys.executable, "-m", "apriori_sql", "rules", "-"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, env={"TMPDIR": str(tmp_path)}, cwd=ROOT
    ) as job:
        wait_for(lambda: any(tmp_path.glob("*/copy")))
        job.send_signal(signal.SIGHUP)
        assert job.wait() == 130
    assert not any(tmp_path.iterdir())
