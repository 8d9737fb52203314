"""The check that each file of sql/ runs, and the files that no other test runs on some engine."""

import oracle
import pytest
import test_report
from sql_coverage import ENGINES, SqlCoverage, problems

import apriori_sql


def test_only_what_a_database_ran_counts(duck):
    coverage = SqlCoverage("*")
    coverage.pytest_sessionstart()
    try:
        apriori_sql.sql("duckdb", min_count=1, counting="join")
        assert not coverage.executed
        duck.mine(["abc"], min_count=1, counting="dense").close()
    finally:
        coverage.stop()
    assert problems(coverage.executed, "join/count")[0].endswith("no test on duckdb")
    assert problems(coverage.executed, "bitmap/pack") == [
        "sql/postgres/bitmap/pack.sql ran in no test on postgres"
    ]


def test_a_file_that_runs_cannot_be_excused():
    assert problems({(engine, "bitmap/pack") for engine in ENGINES}, "bitmap/pack") == [
        "sql/bitmap/pack.sql ran on spark, but is in NOT_USED"
    ]


def test_a_refusal_names_the_largest_segment(db):
    lines = [("north", 1, "a"), *(("south", 2, item) for item in "abc"), ("west", 3, "b")]
    table = db.table(lines, ("shop", "tid", "item"))
    with pytest.raises(apriori_sql.BudgetError, match="in the segment south"):
        apriori_sql.mine(db.connection, table=table, by="shop", min_count=1, max_itemsets=6)


def test_recounted_p_values_on_spark(spark):
    rules = spark.table([("a", "b"), ("b", "c")], ("antecedent", "consequent"))
    table = spark.baskets(["ab", "ab", "ab", "a", "c", "c"])
    with apriori_sql.evaluate(
        spark.connection, table=table, rules=rules, measure="p_value"
    ) as rows:
        found = {row["antecedent"][0]: row["p_value"] for row in rows}
    assert found == pytest.approx({"a": float(oracle.fisher(3, 4, 3, 6)), "b": 1})


def test_a_report_of_many_rules_on_spark(spark, tmp_path, monkeypatch):
    test_report.test_a_large_result_is_a_stated_selection(spark, tmp_path, monkeypatch)


def test_a_higher_support_on_spark(spark):
    with spark.mine([range(40), [0, 1], [0]], min_count=1, max_length=2) as result:
        rows = result.itemsets(min_count=2, measure="all_confidence")
        found = {tuple(row["items"]): row["all_confidence"] for row in rows}
    assert found == pytest.approx({(0,): 1, (1,): 1, (0, 1): 2 / 3})
