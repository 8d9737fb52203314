"""Every layout of tables and frames gives the baskets that went into it; lookups; load."""

import random
import subprocess
import sys
from contextlib import closing

import duckdb
import pandas
import polars
import pyarrow
import pytest
from databases import counts
from reading import baskets_of, lines_of, numbered

import apriori_sql
from apriori_sql import InputError
from apriori_sql.journal import Journal
from apriori_sql.options import Execution, Reading
from apriori_sql.sources.opening import open_source

ITEMS = ["milk", "it's", "a\\b", "Tea", "50%"]


def random_baskets(seed):
    chance = random.Random(seed)
    return {tid: set(chance.sample(ITEMS, tid % 4)) for tid in range(101, 125)}


def wide_table(db, form, baskets):
    if form == "array":
        rows = [(tid, sorted(basket)) for tid, basket in baskets.items()]
        db.create("wide", ["id", "items"], ["BIGINT", "TEXT[]"], rows)
        return "wide"
    if form == "cell":
        rows = [(tid, " | ".join(basket)) for tid, basket in baskets.items()]
        return db.table(rows, ["id", "items"])
    if form == "slots":
        rows = [(tid, *[*basket, None, None, None][:3]) for tid, basket in baskets.items()]
        return db.table(rows, ["id", "item1", "item2", "item3"])
    rows = [(tid, *(form[item in basket] for item in ITEMS)) for tid, basket in baskets.items()]
    return db.table(rows, ["id", *ITEMS])


@pytest.mark.parametrize(
    "form",
    ["array", "cell", "slots", (False, True), (0, 1), (None, 1.0), (0, 3), ("No", "Yes")],
    ids=str,
)
def test_wide_tables(db, form):
    baskets = random_baskets(str(form))
    options = {"table": wide_table(db, form, baskets)} | (
        {"layout": "basket"} if form == "cell" else {}
    )
    assert baskets_of(db.connection, **options) == baskets
    kept = baskets_of(db.connection, **options, tid="id", where="id > 110")
    assert kept == {tid: basket for tid, basket in baskets.items() if tid > 110}


def test_lists_written_as_text(db):
    table = db.table([(1, "['a', \"b, c\"]"), (2, "{a,d}"), (3, "[]")], ["id", "items"])
    found = baskets_of(db.connection, table=table, layout="basket")
    assert found == numbered(["a", "b, c"], "ad", "")


def test_onehot_mines_with_segments_and_counts_empty_baskets(db):
    rows = [("n", True, True), ("n", False, False), ("s", True, False), ("s", True, None)]
    table = db.table(rows, ["shop", "a", "b"])
    with apriori_sql.mine(db.connection, table=table, by="shop", min_count=1) as result:
        found = {(r["shop"], *r["items"]): r["support"] for r in result.itemsets()}
    assert found == {("n", "a"): 0.5, ("n", "b"): 0.5, ("n", "a", "b"): 0.5, ("s", "a"): 1}


def test_categorical(db):
    rows = [(n, 20 + n, 0 if n < 7 else n, n % 2, "NA" if n else None) for n in range(8)]
    table = db.table(rows, ["id", "age", "gain", "odd", "zone"])
    found = baskets_of(db.connection, table=table, layout="categorical", bins=2)
    assert found[0] == {"age=20..23", "gain=0", "odd=0"}
    assert found[7] == {"age=24..27", "gain=7", "odd=1", "zone=NA"}


@pytest.mark.parametrize("seed", range(3))
def test_ranges_hold_their_numbers_and_never_overlap(db, seed):
    chance = random.Random(seed)
    values = [chance.choice([0, chance.randint(-50, 50)]) for _ in range(80)]
    table = db.table(enumerate(values), ["id", "x"])
    found = lines_of(db.connection, table=table, layout="categorical", bins=5)
    bounds = {item: [int(end) for end in item[2:].split("..")] for _, item in found}
    assert len(found) == 80
    assert 2 < len(bounds) <= 5
    for tid, item in found:
        assert [name for name, b in bounds.items() if b[0] <= values[tid] <= b[-1]] == [item]


def test_a_plain_table_is_neither_scanned_nor_copied(db):
    journal = Journal()
    lines_of(db.connection, journal, table=db.table([(1, "a")], ["order_id", "sku"]))
    assert len([s for s in journal.statements if "FROM" in s.sql]) == 1


FRAMES = [pandas.DataFrame, polars.DataFrame, polars.LazyFrame, pyarrow.table]


@pytest.mark.parametrize("frame", FRAMES)
def test_frames(frame):
    assert baskets_of(frame({"tid": [1, 1, 2], "item": ["7", "007", " x"]})) == numbered(
        ["7", "007"], [" x"]
    )
    assert baskets_of(frame({"a": [True, False], "A": [True, True]})) == numbered("aA", "A")
    assert baskets_of(frame({"items": [[1, 2], [], [2]]})) == numbered([1, 2], [], [2])


def test_frames_of_mlxtend_users():
    dense = pandas.DataFrame([[True, False, True], [False, False, True]], columns=[10, 20, "id"])
    expected = numbered(["10", "id"], ["id"])
    assert baskets_of(dense) == expected
    assert baskets_of(dense.astype(pandas.SparseDtype(bool, False))) == expected
    lines = pandas.DataFrame({"invoice": ["x", "x", "y"], "sku": ["a", "b", "a"], "n": [2, 1, 5]})
    pivot = lines.groupby(["invoice", "sku"])["n"].sum().unstack()
    assert baskets_of(pivot) == baskets_of(pivot.fillna(0)) == {"x": {"a", "b"}, "y": {"a"}}


def test_periods_and_ranges_in_pandas_are_text():
    months = pandas.period_range("2026-01", periods=2, freq="M")
    lines = pandas.DataFrame({"tid": [1, 1], "item": months, "size": pandas.cut([1, 2], 2)})
    assert baskets_of(lines) == {1: {"2026-01", "2026-02"}}


def test_baskets_in_pandas():
    padded = pandas.DataFrame([["a", "b", "c"], ["a", None, None]])
    sets = pandas.DataFrame({"bought": [{"a", "b", "c"}, frozenset("a")]})
    assert baskets_of(padded) == baskets_of(sets) == numbered("abc", "a")
    assert isinstance(sets["bought"][0], set)


@pytest.mark.parametrize("layout", ["basket", "onehot", "categorical"])
def test_layouts_and_lookups_on_a_read_only_server(postgres, layout):
    table = postgres.table([("y", "n"), ("y", "y")], ["a", "b"])
    options = {"table": table, "layout": layout, "min_count": 1, "taxonomy": {"y": "z", "a": "z"}}
    with apriori_sql.mine(postgres.connection, **options) as result:
        expected = counts(result.itemsets())
    postgres.query("SET default_transaction_read_only = on")
    try:
        with apriori_sql.mine(postgres.connection, max_length=3, **options) as result:
            assert counts(result.itemsets()) == expected != {}
    finally:
        postgres.query("SET default_transaction_read_only = off")


def test_iterables():
    assert baskets_of([(1, "a"), (1, "b")], layout="long") == numbered("ab")
    assert baskets_of(iter([("a", "b"), set(), ["a", None]])) == numbered("ab", "", "a")
    assert baskets_of([[70000, 9000000000]]) == numbered([70000, 9000000000])
    assert baskets_of({"x": ["a"], "y": ["a", 1]}) == {"x": {"a"}, "y": {"a", "1"}}
    assert baskets_of(pandas.Series([["a"], ["b"]])) == numbered("a", "b")
    assert baskets_of(polars.Series([["a"], ["b"]])) == numbered("a", "b")
    assert baskets_of([]) == {}
    with pytest.raises(InputError, match="must be a list, tuple or set"):
        lines_of([["a"], "bc"])


def test_no_frame_library_is_needed(tmp_path):
    (tmp_path / "a.csv").write_text("a,b\na\n")
    program = (
        "import sys; sys.modules.update(pandas=None, pyarrow=None, numpy=None)\n"
        "import apriori_sql, polars\n"
        "for given in 'a.csv', [['a', 'b'], ['a']], polars.DataFrame({'x': [['a', 'b'], ['a']]}):\n"
        "    print(len(apriori_sql.mine(given, min_count=1).itemsets()))"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert done.stdout.split() == [b"3"] * 3, done.stderr


def looked_up(db, given):
    source = open_source(db.connection, Reading(), Execution(), Journal())
    with closing(source.engine) as engine, engine.working():
        return sorted(engine.fetch(engine.dialect.select(source.lookup(given, "--labels"))))


def test_lookups(db, tmp_path):
    pairs = [(1, "it's\na\\b"), (2, "é")]
    (tmp_path / "named.csv").write_text('Goods;Types\n1;"it\'s\na\\b"\n2;é\n', "utf-16")
    (tmp_path / "bare.csv").write_text('1,"it\'s\na\\b"\n2,é\n', "utf-8")
    frame = pandas.DataFrame(pairs, columns=["item", "name"])
    files = [tmp_path / "named.csv", str(tmp_path / "bare.csv")]
    for given in [pairs, dict(pairs), frame, db.table(pairs), *files]:
        assert looked_up(db, given) == pairs
    (tmp_path / "no_rules.csv").write_text("antecedent,consequent,count,support,lift\n")
    assert looked_up(db, {}) == looked_up(db, tmp_path / "no_rules.csv") == []
    assert looked_up(db, {"a": ["b", "c"]}) == [("a", "b"), ("a", "c")]
    many = [(n, str(n)) for n in range(2500)]
    assert looked_up(db, many) == many
    arrays = polars.DataFrame({"items": [["a", "b"], []], "lift": [1.5, float("inf")]})
    assert looked_up(db, arrays) == [([], float("inf")), (["a", "b"], 1.5)]
    with pytest.raises(InputError, match="--labels: No file is named"):
        looked_up(db, "none.csv")


def test_a_bad_lookup_leaves_the_callers_transaction_alone(duck, tmp_path):
    (tmp_path / "bad.csv").write_text("child,parent\na,b\nc\n")
    duck.query("BEGIN")
    table = duck.baskets(["ab"])
    with pytest.raises(InputError, match="--taxonomy: Line 3"):
        apriori_sql.mine(duck.connection, table=table, taxonomy=tmp_path / "bad.csv")
    assert duck.query(f"SELECT count(*) FROM {table}") == [(2,)]


def test_load(db, tmp_path):
    path = tmp_path / "baskets.csv"
    path.write_text("a,b,a\nb\n")
    assert apriori_sql.load(path, db.connection, into="lines") == 3
    assert db.query("SELECT tid, item FROM lines ORDER BY 1, 2") == [(1, "a"), (1, "b"), (2, "b")]
    with pytest.raises(InputError, match="--replace"):
        apriori_sql.load([[1], []], db.connection, into="lines")
    apriori_sql.load([[1], []], db.connection, into="lines", replace=True)
    with apriori_sql.mine(db.connection, table="lines", min_count=1) as result:
        assert (result.baskets, counts(result.itemsets())) == (2, {frozenset([1]): 1})


def test_load_keeps_key_segment_and_value_columns(db):
    frame = polars.DataFrame(
        {
            "who": [1, 1, 1],
            "day": ["x", "x", "y"],
            "sku": ["a"] * 3,
            "shop": ["n"] * 3,
            "n": [1, 2, 4],
        }
    )
    options = {"tid": ["who", "day"], "item": "sku", "by": "shop", "value": "n"}
    apriori_sql.load(frame, db.connection, into="lines", **options)
    rows = db.query("SELECT tid, item, who, day, shop, value FROM lines ORDER BY 1")
    assert rows == [(1, "a", 1, "x", "n", 3), (2, "a", 1, "y", "n", 4)]


def test_load_within_a_database_never_replaces_its_source(db):
    table = db.table([(True, False), (True, True)], ["a", "b"])
    for options in ({}, {"table": table}, {"query": f"SELECT * FROM {table}"}):
        with pytest.raises(InputError, match="never changed"):
            apriori_sql.load(db.connection, db.connection, into=table, replace=True, **options)
    assert apriori_sql.load(db.connection, db.connection, table=table, into="lines") == 3


def test_the_load_command(cli, tmp_path):
    (tmp_path / "a.csv").write_text("tid,item\n1,a\n")
    (tmp_path / "b.csv").write_text("tid,item\n2,b\n")
    cli("load", "a.csv", "shop.duckdb", "--into", "t", "--item", "nope", code=2)
    assert not (tmp_path / "shop.duckdb").exists()
    assert "not a DuckDB" in cli("load", "a.csv", "b.csv", "--into", "t", code=2).stderr
    assert "2 rows" in cli("load", "a.csv", "b.csv", "shop.duckdb", "--into", "t").stderr
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        assert connection.execute("FROM t").fetchall() == [(1, "a"), (2, "b")]
