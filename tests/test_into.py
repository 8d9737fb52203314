"""--into: whole or not at all, and never over the source."""

import psycopg
import pytest
from databases import ROOT

import apriori_sql

BASKETS = [{"a", "b", "c"}, {"a", "b"}, {"a", "c"}, {"b"}]
FUNCTION = {
    "duckdb": "CREATE MACRO first_kept() AS (SELECT min(tid) FROM kept)",
    "postgres": "CREATE FUNCTION first_kept() RETURNS text LANGUAGE plpgsql"
    " AS 'BEGIN RETURN (SELECT min(tid) FROM kept); END'",
}


def test_replace_is_asked_for_and_whole(db):
    with db.mine(BASKETS, min_count=2) as result:
        result.itemsets().into("found")
        with pytest.raises(apriori_sql.InputError, match="--replace"):
            result.rules().into("found")
        assert db.query("SELECT count(*) FROM found") == [(5,)]
        rules = result.rules()
        rules.into("found", replace=True)
        stored = db.query("SELECT * FROM found")
        assert sorted(stored) == sorted(tuple(row.values()) for row in rules)


def test_a_script_writes_only_its_own_rows(db):
    with db.mine(BASKETS, min_count=2) as result:
        rules = result.rules()
        rules.into("stored_rules")
        assert "stored_rules" in rules.sql
        assert "stored_rules" not in result.itemsets().sql


def test_the_rules_that_are_applied_stay(db):
    with db.mine(BASKETS, min_count=2) as result:
        result.rules().into("rules")
    with (
        apriori_sql.recommend(db.connection, table=db.baskets(BASKETS), rules="rules") as rows,
        pytest.raises(apriori_sql.InputError, match="never changed"),
    ):
        rows.into("rules", replace=True)


def test_a_missing_schema_is_refused_before_mining(cli):
    cli("load", ROOT / "examples" / "textbook.csv", "shop.duckdb", "--into", "lines")
    # Mining would be refused too, with another exit code.
    done = cli("rules", "shop.duckdb", "--min-count=1", "--max-itemsets=1", "--into=no.x", code=2)
    assert "no schema no" in done.stderr


@pytest.mark.parametrize(
    "options",
    [
        {"table": "KEPT"},
        {"table": "outer_view"},
        {"query": "WITH k AS (SELECT * FROM kept) SELECT * FROM k;"},
        {"query": "SELECT * FROM outer_view"},
        {"table": "other", "where": "tid IN (SELECT tid FROM kept)"},
        {"table": "other", "by": "(SELECT max(item) FROM kept) AS region"},
        {"table": "other", "filter": "count <= (SELECT count(*) FROM outer_view)"},
        {"table": "other", "where": "tid = first_kept()"},
        {"table": "other", "taxonomy": "kept"},
        {"table": "other", "labels": "outer_view"},
    ],
    ids=str,
)
def test_no_input_is_replaced(db, options):
    for name in ("kept", "other"):
        db.create(name, ["tid", "item"], ["TEXT", "TEXT"], [("1", "a")])
    db.query("CREATE VIEW inner_view AS SELECT * FROM kept")
    db.query("CREATE VIEW outer_view AS SELECT * FROM inner_view")
    db.query(FUNCTION[db.name])
    with (
        apriori_sql.mine(db.connection, min_count=1, **options) as result,
        pytest.raises(apriori_sql.InputError, match="never changed"),
    ):
        result.itemsets().into("kept", replace=True)
    assert db.query("SELECT * FROM kept") == [("1", "a")]


def test_what_only_the_caller_read_may_be_replaced(db):
    stores, lines = db.table([("1", "a")]), db.table([("1", "a")])
    db.query("BEGIN")
    db.query(f"SELECT * FROM {stores}")
    by = f"(SELECT max(item || tid) FROM {stores}) AS region"
    with (
        apriori_sql.mine(db.connection, table=lines, min_count=1, by=by) as result,
        pytest.raises(apriori_sql.InputError, match="never changed"),
    ):
        result.itemsets().into(stores, replace=True)
    with apriori_sql.mine(db.connection, table=lines, min_count=1) as result:
        for _ in range(2):
            result.itemsets().into(stores, replace=True)
    db.query("COMMIT")
    assert db.query(f"SELECT items FROM {stores}") == [(["a"],)]


def test_a_partition_of_the_source_stays(postgres):
    postgres.query("""
        CREATE TABLE lines (tid int, item text) PARTITION BY HASH (tid);
        CREATE TABLE even PARTITION OF lines FOR VALUES WITH (MODULUS 2, REMAINDER 0);
        CREATE TABLE odd PARTITION OF lines FOR VALUES WITH (MODULUS 2, REMAINDER 1);
        INSERT INTO lines SELECT generate_series(1, 9), 'a'""")
    with apriori_sql.mine(postgres.connection, table="lines", min_count=1) as result:
        assert result.baskets == 9
        with pytest.raises(apriori_sql.InputError, match="never changed"):
            result.itemsets().into("odd", replace=True)


@pytest.mark.parametrize("pull", [False, True])
def test_views_and_grants_outlive_a_replacement(postgres, postgres_url, pull):
    table = postgres.baskets(BASKETS)
    with apriori_sql.mine(postgres_url, table=table, min_count=2, pull=pull) as result:
        result.rules().into("rules")
        postgres.query("CREATE VIEW best AS SELECT antecedent, lift FROM rules")
        postgres.query("GRANT SELECT ON rules TO PUBLIC")
        with psycopg.connect(postgres_url) as reader:
            reader.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            assert len(reader.execute("SELECT * FROM best").fetchall()) == 4
            result.rules(min_confidence=1).into("rules", replace=True)
            assert len(reader.execute("SELECT * FROM best").fetchall()) == 4
        assert postgres.query("SELECT antecedent FROM best") == [(["c"],)]

        result.rules(measure="jaccard", top=2).into("rules", replace=True)
        with pytest.raises(apriori_sql.InputError, match="view best"):
            result.itemsets().into("rules", replace=True)
        with pytest.raises(apriori_sql.InputError, match="not a table"):
            result.itemsets().into("best", replace=True)
    assert postgres.query("SELECT count(jaccard), (SELECT count(*) FROM best) FROM rules") == [
        (2, 2)
    ]
    assert postgres.query("SELECT has_table_privilege('public', 'rules', 'SELECT')") == [(True,)]


def test_a_failed_replacement_leaves_the_old_rows(postgres, postgres_url):
    with apriori_sql.mine(postgres_url, table=postgres.baskets(BASKETS), min_count=2) as result:
        result.itemsets(max_length=1).into("found")
        postgres.query("ALTER TABLE found ADD CHECK (size = 1)")
        with pytest.raises(apriori_sql.DatabaseError, match="check constraint"):
            result.itemsets().into("found", replace=True)
    assert postgres.query("SELECT count(*) FROM found") == [(3,)]


@pytest.mark.parametrize("old_rows", [0, 1])
def test_of_two_replacements_the_later_wins(postgres, postgres_url, old_rows):
    options = {"table": postgres.baskets(BASKETS), "min_count": 2}
    with apriori_sql.mine(postgres_url, **options) as other:
        other.itemsets(filter=f"{old_rows} = 1").into("found")
        # With a work schema, a run keeps its first snapshot until it publishes.
        with apriori_sql.mine(postgres_url, work_schema="public", **options) as slow:
            other.itemsets().into("found", replace=True)
            slow.itemsets(top=2).into("found", replace=True)
    assert postgres.query("SELECT count(*) FROM found") == [(2,)]
