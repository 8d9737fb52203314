"""--replace keeps what is built upon a table, or refuses and leaves it as it was."""

from contextlib import closing

import psycopg
import pytest
import servers

import apriori_sql
from apriori_sql import InputError
from apriori_sql.engines.postgres import reshaping
from apriori_sql.engines.registry import connect
from apriori_sql.journal import Journal
from apriori_sql.options import Execution
from apriori_sql.statements import Select

BASKETS = [{"a", "b", "c"}, {"a", "b"}, {"a", "c"}, {"b"}]
NUMBERS = [{1, 2}, {1, 2}, {1}]
INDEXES = {
    "duckdb": "SELECT index_name FROM duckdb_indexes() ORDER BY 1",
    "postgres": "SELECT indexname FROM pg_indexes WHERE tablename = 'found' ORDER BY 1",
}
COMMENT = {
    "duckdb": "SELECT comment FROM duckdb_tables() WHERE table_name = 'noted'",
    "postgres": "SELECT obj_description(CAST('noted' AS regclass))",
}


def store(db, baskets, kind="rules", source=None, into="found", pull=False, **options):
    table = db.baskets(baskets)
    with apriori_sql.mine(source or db.connection, table=table, min_count=2, pull=pull) as result:
        getattr(result, kind)(**options).into(into, replace=True)


@pytest.mark.parametrize("in_transaction", [False, True])
def test_indexes_and_views_stay(db, in_transaction):
    store(db, BASKETS, measure="jaccard")
    db.query('CREATE INDEX "by (lift)" ON found (lift)')
    db.query('CREATE INDEX by_sum ON found (("count" + 1), support)')
    db.query("CREATE VIEW best AS SELECT lift FROM found")
    db.query("BEGIN" if in_transaction else "SELECT 1")
    for baskets, measure, rules in ((NUMBERS, "jaccard", 2), (BASKETS, "cosine", 4)) * 2:
        for _ in range(2):
            store(db, baskets, measure=measure)
            assert db.query(INDEXES[db.name]) == [("by (lift)",), ("by_sum",)]
            assert db.query("SELECT count(*) FROM best") == [(rules,)]
    db.query("COMMIT" if in_transaction else "SELECT 1")


@pytest.mark.parametrize(
    ("built", "named"),
    [
        ("CREATE INDEX by_lift ON found (lift)", "index by_lift"),
        ("CREATE VIEW best AS SELECT lift FROM found", "view best"),
        ("CREATE VIEW a AS SELECT * FROM found; CREATE VIEW b AS SELECT lift FROM a", "view"),
        ("CREATE VIEW renamed (a, b, c) AS SELECT * FROM found", "view renamed"),
        ("ALTER TABLE found ADD PRIMARY KEY (support, confidence)", "constraint"),
    ],
)
def test_what_cannot_stay_is_named(db, built, named):
    store(db, NUMBERS)
    db.query(built)
    before = db.query("SELECT * FROM found")
    with pytest.raises(InputError, match=named):
        store(db, BASKETS, "itemsets")
    assert db.query("SELECT * FROM found") == before


def test_a_constraint_stays(db):
    store(db, BASKETS, "itemsets", top=1)
    db.query("ALTER TABLE found ADD PRIMARY KEY (count)")
    store(db, ["x", "x", "x"], "itemsets", top=1)
    with pytest.raises(apriori_sql.AprioriError, match=r"(?i)duplicate key"):
        store(db, BASKETS, "itemsets")
    assert db.query("SELECT items FROM found") == [(["x"],)]


def test_a_failed_replacement_leaves_the_old_rows(duck):
    store(duck, BASKETS, "itemsets", top=1)
    duck.query("CREATE UNIQUE INDEX one ON found (size)")
    with pytest.raises(apriori_sql.AprioriError, match=r"(?i)constraint"):
        store(duck, BASKETS, "itemsets")
    assert duck.query("SELECT items FROM found") == [(["a"],)]


def test_an_index_in_an_attached_database_stays(duck):
    duck.query("ATTACH ':memory:' AS other; CREATE SCHEMA other.\"o (x\"")
    name = 'other."o (x".found'
    store(duck, BASKETS, into=name)
    duck.query(f"CREATE INDEX by_lift ON {name} (lift)")
    store(duck, NUMBERS, into=name)
    assert duck.query("SELECT database_name FROM duckdb_indexes()") == [("other",)]


def test_an_index_outlives_the_type_of_its_column(postgres):
    store(postgres, BASKETS)
    postgres.query("CREATE INDEX serving ON found USING gin (antecedent)")
    store(postgres, NUMBERS)
    assert postgres.query(INDEXES["postgres"]) == [("serving",)]
    assert postgres.query("SELECT antecedent FROM found ORDER BY 1") == [([1],), ([2],)]


@pytest.mark.parametrize("pull", [False, True])
def test_under_a_publication_of_all_tables(postgres, pull):
    postgres.query("CREATE PUBLICATION everything FOR ALL TABLES")
    try:
        store(postgres, BASKETS, pull=pull)
        store(postgres, BASKETS, pull=pull, top=1)
    finally:
        postgres.query("DROP PUBLICATION everything")
    assert postgres.query("SELECT count(*) FROM found") == [(1,)]


@pytest.mark.parametrize("pull", [False, True])
def test_an_older_snapshot_sees_whole_rows(postgres, postgres_url, pull):
    store(postgres, BASKETS)
    with psycopg.connect(postgres_url) as reader:
        reader.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        reader.execute("SELECT 1")
        store(postgres, NUMBERS, source=postgres_url, pull=pull)
        assert sorted(reader.execute("SELECT antecedent FROM found")) == [([1],), ([2],)]


def test_the_shape_may_change_without_end(postgres):
    store(postgres, BASKETS)
    postgres.query("""
        CREATE INDEX by_support ON found (support);
        CREATE INDEX also ON found (count);
        GRANT SELECT ON found TO PUBLIC;
        COMMENT ON COLUMN found.support IS 'a share'""")
    ((used,),) = postgres.query("SELECT relnatts FROM pg_class WHERE relname = 'found'")
    worn = range(reshaping.MOST_COLUMNS - used)
    postgres.query("ALTER TABLE found " + ", ".join(f"ADD c{n} int" for n in worn))
    postgres.query("ALTER TABLE found " + ", ".join(f"DROP c{n}" for n in worn))
    store(postgres, BASKETS, "itemsets")
    assert postgres.query("SELECT count(items) FROM found") == [(5,)]
    assert postgres.query(INDEXES["postgres"]) == [("also",), ("by_support",)]
    assert postgres.query("SELECT has_table_privilege('public', 'found', 'SELECT')") == [(True,)]


def test_a_comment_is_written_with_its_rows_or_not_at_all(db):
    def publish(rows, comment):
        with closing(connect(db.connection, Journal(), Execution())) as engine, engine.working():
            engine.publish(Select(rows), "noted", True, comment)

    for rows, comment in [("1 AS a", "it's \\ first"), ("2 AS a", "same"), ("'x' AS b", "other")]:
        publish(f"SELECT {rows}", comment)
        assert db.query(COMMENT[db.name]) == [(comment,)]
    with pytest.raises(InputError):
        publish(
            "SELECT CAST(CAST(b AS INTEGER) AS TEXT) AS b FROM (SELECT 'y' || '' AS b) AS s", "lost"
        )
    assert db.query(COMMENT[db.name]) == [("other",)]
    assert db.query("SELECT * FROM noted") == [("x",)]


@pytest.mark.slow
def test_a_subscriber_gets_the_new_rows():
    with servers.server() as primary, servers.server() as copy:
        with psycopg.connect(primary.url, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET wal_level = logical")
        primary.stop()
        primary.start()
        with (
            psycopg.connect(primary.url, autocommit=True) as origin,
            psycopg.connect(copy.url, autocommit=True) as subscriber,
        ):
            for side in (origin, subscriber):
                side.execute("CREATE TABLE lines (tid bigint, item text)")
            origin.execute("CREATE PUBLICATION everything FOR ALL TABLES")
            subscriber.execute(
                f"CREATE SUBSCRIPTION s CONNECTION '{primary.url}' PUBLICATION everything"
            )
            for item in "ab":
                apriori_sql.load([[item]], origin, into="lines", replace=True)
                servers.wait_for(
                    lambda item=item: (
                        subscriber.execute("SELECT item FROM lines").fetchall() == [(item,)]
                    )
                )
