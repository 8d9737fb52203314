"""Values of any type that differ stay apart, and equal ones together, on every path.

Each value is a segment, a tid and an item. Values are told apart by the database itself.
"""

import pytest

import apriori_sql

TEXTS = [
    "",
    "N",
    "N ",
    " N",
    "n",
    "NULL",
    "007",
    "7",
    "=1+1",
    "'=1+1",
    "-x",
    'a,"b"\n\\',
    "e\u0301",
    "é",
]
# Neighbours that a careless conversion would merge, as text that both engines can cast.
COMMON = {
    "text": TEXTS,
    "bigint": [2**53, 2**53 + 1, -(2**63)],
    "numeric(30, 0)": [89014103211118510720, 89014103211118510721],
    "numeric(30, 12)": ["1.000000000001", "1.000000000002", "100000000000000000.5"],
    "float8": [0.3, 0.1 + 0.2, 1e22, "Infinity"],
    "real": [0.1, 16777216],
    "boolean": ["true", "false"],
    "date": ["1899-12-31", "2024-02-29", "infinity", "-infinity", "0044-03-15 (BC)", "0044-03-15"],
    "time": ["00:00:00", "00:00:00.000001"],
    "timestamp": ["2020-01-01", "2020-01-01 00:00:00.000001", "infinity", "0001-01-01 (BC)"],
    "timestamptz": ["2020-10-25 00:30:00+00", "2020-10-25 01:30:00+00", "infinity"],
    "interval": ["1 mon 1 day", "32 days", "-1 days 02:00:00.000001"],
    "uuid": [f"00000000-0000-0000-0000-00000000000{n}" for n in (1, 2)],
    "bytea": ["\\x00", "\\x5C", "\\x3D", "a", "\\x00ab"],
    "mood": ["sad", "=glad"],
}
ONLY_DUCKDB = {
    "hugeint": [2**100, 2**100 + 1],
    "ubigint": [2**64 - 1, 2**64 - 2],
    "timestamp_ns": ["2020-01-01 00:00:00.000000001", "2020-01-01 00:00:00.000000002"],
    "text COLLATE nocase": ["Milk", "milk"],
}
ONLY_POSTGRES = {
    "numeric": ["1.5", "0.0000000000000000000000000000000000000001", "1.5" + "0" * 40 + "1"],
    "char(8)": ["a", "A", " a", "abcdefgh"],
    "elsewhere.citext": ["Milk", "milk"],
    "inet": ["10.0.0.1", "10.0.0.1/8"],
}
VALUES = COMMON | ONLY_DUCKDB | ONLY_POSTGRES
CASES = [("duck", type) for type in COMMON | ONLY_DUCKDB]
CASES += [("postgres", type) for type in COMMON | ONLY_POSTGRES]
FORMATS = ["csv", "json", "jsonl", "parquet", "xlsx"]
MINING = {"min_count": 1, "min_confidence": 0, "max_length": 2}
QUICK = ("text", "date", "char(8)", "elsewhere.citext", "timestamp_ns")
each_type = pytest.mark.parametrize(
    "engine, type",
    [pytest.param(*case, marks=[] if case[1] in QUICK else pytest.mark.slow) for case in CASES],
)


@pytest.fixture
def db(request, engine, type):
    """Has `lines`: segment s, tid t and item i for each s <= t <= i, so that all counts differ."""
    db = request.getfixturevalue(engine)
    db.query("CREATE TYPE mood AS ENUM ('sad', '=glad')")
    if "citext" in type:
        db.query("CREATE SCHEMA IF NOT EXISTS elsewhere")
        db.query("CREATE EXTENSION citext SCHEMA elsewhere")
        request.addfinalizer(lambda: db.query("DROP SCHEMA elsewhere CASCADE"))
    texts = [str(value) for value in VALUES[type]]
    if engine == "postgres":
        texts = [text.replace("(BC)", "BC") for text in texts]
    db.create("texts", ["n", "text"], ["int", "text"], list(enumerate(texts)))
    db.query(f"CREATE TABLE known (n int, value {type})")
    db.query(f"INSERT INTO known SELECT n, CAST(text AS {type.split(' COLLATE')[0]}) FROM texts")
    db.query("CREATE TABLE names AS SELECT value AS item, 'n' || n AS name FROM known")
    db.query(
        "CREATE TABLE lines AS SELECT s.value AS shop, t.value AS tid, i.value AS item"
        " FROM known s JOIN known t ON s.n <= t.n JOIN known i ON t.n <= i.n"
    )
    return db


def expected_counts(type):
    size = len(VALUES[type])
    return sorted(i - s + 1 for s in range(size) for i in range(s, size))


def item_counts(source, table="lines", **options):
    options |= {"table": table, "by": "shop", "min_count": 1, "max_length": 1}
    with apriori_sql.mine(source, **options) as result:
        return sorted(row["count"] for row in result.itemsets())


@each_type
def test_mining_and_lookups(db, type):
    size = len(VALUES[type])
    for pull in [False, True][: 1 + (db.name == "postgres")]:
        assert item_counts(db.connection, pull=pull) == expected_counts(type)
        options = {"table": "lines", "min_count": 1, "max_length": 1, "pull": pull}
        for lookup in ("labels", "taxonomy"):
            with apriori_sql.mine(db.connection, **options, **{lookup: "names"}) as result:
                found = {row["items"][0]: row["count"] for row in result.itemsets()}
            assert len(found) == size * (1 + (lookup == "taxonomy"))
            assert [found.get(f"n{n}") for n in range(size)] == list(range(1, size + 1))


@each_type
def test_load_into_the_other_engine(db, type, duck, postgres):
    target = postgres if db.name == "duckdb" else duck
    apriori_sql.load(db.connection, target.connection, table="lines", by="shop", into="loaded")
    assert item_counts(target.connection, "loaded") == expected_counts(type)


@each_type
@pytest.mark.slow
def test_rules_come_back_from_every_format(db, type, tmp_path):
    source = {"table": "lines", "by": "shop"}
    paths = [tmp_path / f"rules.{format}" for format in FORMATS]
    with apriori_sql.mine(db.connection, **source, **MINING) as result:
        rules = result.rules()
        rules.into("rules")
        for path in paths:
            rules.save(path)
        length = len(rules)
    for saved in ["rules", *paths]:
        with apriori_sql.evaluate(db.connection, rules=saved, **source) as rows:
            again = list(rows)
        assert len(again) == length, saved
        for name in ("count", "antecedent_count", "consequent_count"):
            assert all(row[name] == row[f"original_{name}"] for row in again), saved


def test_pulled_padding_is_no_part_of_a_code(postgres):
    postgres.create("lines", ["tid", "item"], ["int", "char(8)"], [(1, "a"), (1, "b")])
    options = {"table": "lines", "labels": {"a": "tea"}, "exclude": "b", "min_count": 1}
    with apriori_sql.mine(postgres.connection, pull=True, **options) as result:
        assert [row["items"] for row in result.itemsets()] == [["tea"]]
