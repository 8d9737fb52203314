"""The shared checks on real Spark, with few seeds, and what is particular to Spark."""

import csv
import json
import random
import signal
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from itertools import count, groupby

import oracle
import pyarrow.parquet
import pytest
import test_analysis
import test_applying
import test_layouts
import test_measures
import test_oracle
import test_profile
import test_textbook
from databases import counts, splits
from servers import free_port

import apriori_sql
from apriori_sql import InputError
from apriori_sql.engines.spark.engine import Spark
from apriori_sql.engines.spark.session import configured
from apriori_sql.journal import Journal
from apriori_sql.statements import Select

BASKETS = [{"a", "b"}, {"a", "b"}, {"a", "c"}, set()]
FREQUENT = oracle.itemsets(BASKETS, 2)


@pytest.fixture
def url(spark_url):
    return spark_url


@pytest.fixture
def db(spark):
    return spark


@pytest.mark.parametrize("counting", ["join", "dense", "sparse"])
def test_counting(db, counting):
    rng = random.Random(3)
    items = test_oracle.AWKWARD[:5]
    baskets = [[*rng.choices(items, k=rng.randint(0, 9)), "always"] for _ in range(200)]
    with db.mine([*baskets, []], min_count=12, max_length=5, counting=counting) as result:
        found = counts(result.itemsets())
        assert result.baskets == 201
    frequent = oracle.itemsets(baskets, 12)
    assert found == {items: count for items, count in frequent.items() if len(items) <= 5}


@pytest.mark.parametrize("kind", ["closed", "maximal"])
def test_kinds(db, kind):
    baskets = oracle.random_baskets(random.Random(4), 30, "abcd")
    options = {"kind": kind, "containing": ["a", "b"], "exclude": ["d"]}
    with db.mine(baskets, min_count=3, **options) as result:
        assert counts(result.itemsets()) == test_oracle.selected(baskets, 3, options)[1]


def test_rule_options(db):
    baskets = oracle.random_baskets(random.Random(1), 60, "abcde")
    with db.mine(baskets, min_count=4, max_length=3) as result:
        for options in (
            {"non_redundant": True, "min_lift": 1, "kind": "closed", "antecedent": ["a", "b", "c"]},
            {"significant": 0.3, "correction": "bh", "kind": "generators", "max_consequent": 1},
        ):
            expected = test_oracle.selected_rules(baskets, 4, options | {"max_length": 3})
            assert expected and splits(result.rules(**options)) == expected
        with pytest.raises(apriori_sql.BudgetError, match="would fit"):
            result.rules(max_rules=10)


SHARED = [
    (test_oracle.test_segments_equal_separate_runs, 4),
    (test_oracle.test_top_without_a_support_is_the_most_frequent, 2),
    (test_measures.check_rule_measures, 0),
    (test_analysis.test_roll_up, 2),
    (test_analysis.test_a_cycle_is_an_error,),
    (test_analysis.check_value, "all"),
    (test_analysis.test_a_tiny_segment_is_set_aside_and_named,),
    (test_textbook.test_pruning_shows_in_the_trace, "sparse"),
    (test_textbook.test_an_empty_table, "auto"),
    (test_textbook.test_no_frequent_item_gives_the_columns_and_the_reason, "auto"),
    (test_layouts.test_wide_tables, "cell"),
    (test_layouts.test_wide_tables, "slots"),
    (test_layouts.test_wide_tables, (0, 3)),
    (test_layouts.test_lists_written_as_text,),
    (test_layouts.test_categorical,),
    (test_applying.test_all_three_against_the_oracle, 1, {}),
    (test_profile.test_oddities_are_named,),
]


@pytest.mark.parametrize("case", SHARED, ids=lambda case: case[0].__name__.removeprefix("test_"))
def test_shared(db, case):
    case[0](db, *case[1:])


def test_a_labelled_recommendation_from_down_the_menu(db):
    rules = [(["a"], ["b"], 0.9, 2.0), (["a"], ["c"], 0.8, 1.5)]
    columns = ("antecedent", "consequent", "confidence", "lift")
    db.create("menu", columns, ["TEXT[]", "TEXT[]", *["DOUBLE PRECISION"] * 2], rules)
    options = {"table": db.baskets(["ab"]), "rules": "menu", "labels": {"c": "Cake"}, "top": 1}
    with apriori_sql.recommend(db.connection, **options) as rows:
        assert [row["item"] for row in rows] == ["Cake"]


def test_questions_after_mining(db, tmp_path):
    with db.mine(["ab", "ab", "a", "b"], min_count=1) as result:
        assert test_textbook.named(result.itemsets(kind="maximal")) == {"ab": 2}
        assert test_textbook.arrows(result.rules(top_per_antecedent=1)) == {"a>b", "b>a"}
        assert not list(result.rules(min_confidence=1))
        assert "the best has 0.6667" in result.notices[-1]
        result.itemsets().save(tmp_path / "sets.html")
    assert "</html>" in (tmp_path / "sets.html").read_text("utf-8")


def test_budgets_name_the_cause(db):
    with pytest.raises(apriori_sql.BudgetError, match="tid = 0 holds 11,000 frequent items"):
        db.mine([range(11_000), *([item] for item in range(11_000))], min_count=2)
    table = db.table([("north", 1, item) for item in "abc"], ("shop", "tid", "item"))
    with pytest.raises(apriori_sql.BudgetError, match="in the segment north"):
        apriori_sql.mine(db.connection, table=table, by="shop", min_count=1, max_itemsets=2)


def test_load_within_spark(db):
    table = db.table([(1, "a"), (1, "a"), (2, "b")])
    assert apriori_sql.load(db.connection, db.connection, table=table, into="loaded") == 2
    assert sorted(db.query("SELECT * FROM loaded")) == [(1, "a"), (2, "b")]


def test_rules_written_as_text(db):
    rules = db.table([('["a"]', "b"), ('"a", c', '["b"]')], ("antecedent", "consequent"))
    with apriori_sql.evaluate(db.connection, table=db.baskets(BASKETS), rules=rules) as rows:
        found = {(*row["antecedent"], *row["consequent"]): row["count"] for row in rows}
    assert found == {("a", "b"): 2, ("a", "c", "b"): 0}


def test_data_frames_with_a_taxonomy_and_labels(db):
    sql = db.connection.sql
    with apriori_sql.mine(
        sql("SELECT * FROM VALUES (1, array('a')), (2, array('b', NULL)) AS t (id, items)"),
        taxonomy=sql("SELECT * FROM VALUES ('a', 'X'), ('b', 'X') AS t (child, parent)"),
        labels={"X": "Both"},
        min_count=1,
    ) as result:
        assert test_textbook.named(result.itemsets()) == {"a": 1, "b": 1, "Both": 2}


def test_awkward_names_and_literals(db):
    items = ["${spark.master}", "it's \\", '"item"', "x\n;", "a", "A"]
    table = db.table([(1, item) for item in items], ("t`id", "it em"))
    query = f"SELECT `t``id`, `it em` COLLATE UTF8_LCASE AS `it em` FROM {table} -- note"
    options = {"tid": "t`id", "item": "it em", "min_count": 1, "max_length": 1}
    with apriori_sql.mine(db.connection, query=query, exclude=items[:4], **options) as result:
        assert result.itemsets().to_arrow()["items"].to_pylist() == [["A"], ["a"]]
        assert not result.notices
    with pytest.raises(InputError, match="as a variable"):
        apriori_sql.sql("spark", item="${x}", min_count=1)


def test_a_script_replays_or_says_that_it_is_too_short(db):
    options = {"table": db.baskets(["abc", "abc", "ab"]), "min_count": 2, "rules": False}
    with pytest.raises(Exception, match="--levels above 2"):
        db.replay(apriori_sql.sql("spark", levels=2, **options))
    found = db.replay(apriori_sql.sql("spark", levels=3, **options))
    assert counts(found) == oracle.itemsets(["abc", "abc", "ab"], 2)


def test_the_command_over_connect(db, url, cli, tmp_path):
    db.query(f"CREATE TABLE retail.lines AS SELECT * FROM {db.baskets(BASKETS)}")
    given = ("rules", url, "--table", "retail.lines", "--min-count", 2)
    done = cli(*given, "--format", "csv", "--save-sql", "run.sql", "-o", "report.html")
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [json.loads(row["antecedent"]) for row in rows] == [["a"], ["b"]]
    assert len(done.stderr.splitlines()) == 1
    assert "Spark at 127.0.0.1" in (tmp_path / "report.html").read_text("utf-8")
    replayed = db.replay((tmp_path / "run.sql").read_text("utf-8"))
    assert splits(replayed) == oracle.rules(FREQUENT, "1/2")
    assert "never changed" in cli(*given, "--into", "retail.lines", "--replace", code=2).stderr


def test_closing_frees_the_checkpoints(db):
    stored = db.connection.sparkContext._jsc.getPersistentRDDs
    before = set(stored())
    with db.mine(BASKETS, min_count=2, max_length=1):
        assert set(stored()) - before
    assert not set(stored()) - before


def test_work_schema_into_and_replace(db):
    table = db.baskets(BASKETS)
    db.query(f"CREATE VIEW retail.seen AS SELECT * FROM {table}")
    options = {"table": "retail.seen", "min_count": 2, "work_schema": "scratch"}
    with apriori_sql.mine(db.connection, **options) as result:
        assert [row for row in db.query("SHOW TABLES IN scratch") if row[0]]
        assert not [row for row in db.query("SHOW TABLES") if row[1].startswith("_ap_")]
        rules, itemsets = result.rules(), result.itemsets()
        rules.into("retail.found")
        assert len(rules) == 2
        for name, replace, message in [
            ("RETAIL.Found", False, "Add --replace"),
            (table, True, "never changed"),
            ("nowhere.found", False, "no such schema"),
            ("retail.found", True, "lack its columns antecedent"),
        ]:
            with pytest.raises(InputError, match=message):
                itemsets.into(name, replace)
        result.rules(min_confidence=1, measure="jaccard").into("retail.found", replace=True)
    stored = [row.asDict() for row in db.connection.table("retail.found").collect()]
    assert splits(stored) == oracle.rules(FREQUENT, "1")


def test_the_table_behind_a_data_frame_is_never_replaced(db):
    table = db.baskets(BASKETS)
    frame = db.connection.table(table).where("tid < 3")
    with (
        apriori_sql.mine(frame, min_count=2, max_length=1) as result,
        pytest.raises(InputError, match="never changed"),
    ):
        result.itemsets().into(table, replace=True)


@pytest.mark.parametrize("schema", [None, "scratch"])
def test_a_failure_is_short_and_leaves_nothing(db, schema):
    for where, message in [("nope > 1", "`nope`"), ("CAST(item AS INT) > 0", "cannot be cast")]:
        with pytest.raises(InputError, match=message) as raised:
            db.mine(BASKETS, min_count=2, where=where, work_schema=schema)
        assert len(str(raised.value).splitlines()) == 1


@pytest.mark.parametrize("more", [(), ("--work-schema", "scratch")])
def test_ctrl_c_stops_the_job(db, url, more):
    endless = "SELECT id AS tid, 1 AS item FROM range(0, 1000000000000, 1, 1) WHERE hash(id) = 0"
    command = [sys.executable, "-m", "apriori_sql", "itemsets", url, "--query", endless, *more]
    jobs = db.connection.sparkContext.statusTracker().getActiveJobsIds
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            while process.poll() is None and not (jobs() and time.sleep(1) is None and jobs()):
                time.sleep(0.1)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
            assert b"Traceback" not in process.stderr.read()
        finally:
            process.kill()
    deadline = time.monotonic() + 30
    while jobs():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_no_token_is_shown(url, cli):
    closed = f"sc://127.0.0.1:{free_port()}"
    for address, code in [(f"{closed}/;token=hunter2", 1), (f"{closed};token=hunter2=", 2)]:
        error = cli("rules", address, code=code).stderr
        assert "Spark Connect" in error and "hunter2" not in error


def test_refusals(db):
    for options, message in [
        ({"threads": 2}, "--threads does not apply"),
        ({"work_schema": "nowhere"}, "no such schema"),
    ]:
        with pytest.raises(InputError, match=message):
            apriori_sql.mine(db.connection, **options)
    with pytest.raises(InputError, match="no --single-statement"):
        apriori_sql.sql("spark", min_count=1, single_statement=True)


def test_a_script_needs_no_pyspark():
    code = "import sys, apriori_sql; apriori_sql.sql('spark', min_count=1); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert b"apriori_sql.engines.spark" in loaded and b"pyspark" not in loaded


@pytest.mark.parametrize(
    "option",
    [
        {"by": "(SELECT max(item) FROM retail.`Kept`) AS region"},
        {"filter": "count <= (SELECT count(*) FROM retail.kept)"},
        {"where": "tid <= retail.last_kept()"},
    ],
    ids=str,
)
def test_no_input_is_replaced(db, option):
    db.query("CREATE TABLE IF NOT EXISTS retail.kept AS SELECT 1 AS tid, 'a' AS item")
    db.query(
        "CREATE OR REPLACE FUNCTION retail.last_kept() RETURN SELECT max(tid) FROM retail.kept"
    )
    with (
        db.mine(BASKETS, min_count=1, max_length=1, **option) as result,
        pytest.raises(InputError, match="never changed"),
    ):
        result.itemsets().into("retail.kept", replace=True)


@pytest.mark.parametrize("external", [False, True])
def test_a_replaced_table_is_whole_at_every_moment(db, tmp_path, monkeypatch, external):
    name, place = f"retail.moved_{external}", f"LOCATION '{tmp_path}/o b'" * external
    db.query(f"CREATE TABLE {name} USING parquet {place} AS SELECT 0 AS n")

    def facts():
        described = {row[0]: row[1] for row in db.query(f"DESCRIBE EXTENDED {name}")}
        return described["Type"], described["Location"]

    def run(engine, sql):
        seen.append(sorted(db.query(f"SELECT n FROM {name}")))
        return real(engine, sql)

    before, seen, real = facts(), [], Spark._run
    monkeypatch.setattr(Spark, "_run", run)
    with closing(Spark(db.connection, Journal())) as engine, engine.working():
        engine.publish(
            Select("SELECT 'x' AS more, explode(array(1, 2)) AS n"), name, True, "it's ${x}"
        )
        with pytest.raises(InputError, match="lack its columns more"):
            engine.publish(Select("SELECT 3 AS n"), name, True)
    assert [rows for rows, _ in groupby(seen)] == [[(0,)], [(1,), (2,)]]
    assert facts() == before
    assert db.connection.catalog.getTable(name).description == "it's ${x}"
    assert db.query(f"SELECT DISTINCT more FROM {name}") == [("x",)]


def test_a_stopped_replacement_loses_nothing(db, tmp_path, monkeypatch):
    def run(engine, sql):
        if sql.startswith("INSERT OVERWRITE"):
            raise KeyboardInterrupt
        return real(engine, sql)

    def publish(n):
        with closing(Spark(db.connection, Journal())) as engine, engine.working():
            engine.publish(Select(f"SELECT {n} AS n"), "stopped", True)

    db.query(f"CREATE TABLE stopped USING parquet LOCATION '{tmp_path}/t' AS SELECT 0 AS n")
    real = Spark._run
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Spark, "_run", run)
        publish(1)
    assert db.query("SELECT n FROM stopped") == [(1,)]
    publish(2)
    assert db.query(f"SELECT n FROM parquet.`{tmp_path}/t`") == db.query("TABLE stopped") == [(2,)]


def test_a_table_is_read_once(db, monkeypatch):
    def create(engine, *arguments):
        db.query(f"INSERT INTO {table} VALUES ({next(tids)}, 'a')")
        return real(engine, *arguments)

    table, tids, real = db.baskets(["a"]), count(1), Spark._create
    monkeypatch.setattr(Spark, "_create", create)
    with apriori_sql.mine(db.connection, table=table, min_count=1, max_length=1) as result:
        assert counts(result.itemsets()) == {frozenset("a"): result.baskets}


def test_a_callers_settings_change_nothing(db):
    odd = {
        "spark.sql.parser.escapedStringLiterals": "true",
        "spark.sql.parser.quotedRegexColumnNames": "true",
        "spark.sql.ansi.enabled": "false",
        "spark.sql.caseSensitive": "true",
        "spark.sql.groupByOrdinal": "false",
        "spark.sql.orderByOrdinal": "false",
    }
    table = db.table(
        [(1, """["o'b", "a\\z", "c"]"""), (2, """["o'b", "c", "d"]""")], ("tid", "items")
    )
    options = {"table": table, "min_count": 1, "exclude": ["o'b"], "where": r"tid RLIKE '^\d$'"}
    with configured(db.connection, odd):
        with apriori_sql.mine(
            db.connection, layout="basket", labels={"d": "d'\\"}, **options
        ) as result:
            found = counts(result.itemsets())
        assert {name: db.connection.conf.get(name) for name in odd} == odd
    assert found == oracle.itemsets([{"a\\z", "c"}, {"c", "d'\\"}], 1)


def test_two_instants_in_a_repeated_hour(db, url, cli, tmp_path, monkeypatch):
    instants = [datetime(2025, 11, 2, hour, 30, tzinfo=UTC) for hour in (5, 6)]
    rows = ", ".join(f"(1, TIMESTAMP '{instant}')" for instant in instants)
    query = f"SELECT * FROM VALUES {rows} AS t (tid, item)"
    monkeypatch.setenv("TZ", "America/New_York")
    cli("itemsets", url, "--query", query, "--min-count=1", "--min-length=2", "-o", "sets.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "sets.parquet")["items"].to_pylist() == [instants]
    with apriori_sql.mine(db.connection, query=query, min_count=1) as result:
        assert result.itemsets(min_length=2).head()[0]["items"] == instants
