"""Saved and printed scripts: they replay without Python, and changes to them show in review.

After a deliberate change to sql/, run the tests with UPDATE_SQL=1 and read the diff.
"""

import csv
import io
import os
import random
import re
import subprocess

import oracle
import pytest
from databases import ROOT
from servers import program

import apriori_sql

BASKETS = oracle.random_baskets(
    random.Random(8), 70, ["it's", "a\\b", "100%", "牛奶", ":x", "y\nz"]
)
OPTIONS = [
    {"counting": "join"},
    {"counting": "dense", "where": "item <> 'y\nz' -- no breaks", "min_lift": 1},
    {"exclude": "a\\b", "consequent": "it's", "non_redundant": True, "measure": "all"},
    {"kind": "closed", "value": "2", "max_length": 3, "top": 9, "sort": "value"},
]


@pytest.fixture
def replay(db, request):
    """Runs a script, and gives the counts and lifts that it prints."""

    def run(script):
        if db.name == "duckdb":
            with db.connection.cursor() as session:
                rows = session.execute(script).fetchall()
                names = [column[0] for column in session.description]
            rows = [dict(zip(names, row, strict=True)) for row in rows]
        else:
            psql = [program("psql"), "-Xq", "--csv", "-vON_ERROR_STOP=1"]
            psql.append(request.getfixturevalue("postgres_url"))
            done = subprocess.run(psql, input=script, capture_output=True, encoding="utf-8")
            if done.returncode:
                raise RuntimeError(done.stderr)
            rows = csv.DictReader(io.StringIO(done.stdout))
        return summary(rows)

    return run


def summary(rows):
    return [(int(row["count"]), float(row.get("lift", 0))) for row in rows]


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.slow
def test_scripts_give_the_rows_of_the_run(db, replay, options):
    options = {"table": db.baskets(BASKETS), "min_support": "1/7", **options}
    with apriori_sql.mine(db.connection, **options) as result:
        rules = result.rules()
        expected, saved = summary(rules), rules.sql
        itemsets = summary(result.itemsets(measure=[]))
    levels = {} if "max_length" in options else {"levels": 7}
    assert expected and replay(saved) == expected
    assert replay(apriori_sql.sql(db.name, **levels, **options)) == expected
    assert replay(apriori_sql.sql(db.name, **levels, single_statement=True, **options)) == expected
    of_rules = ("measure", "min_lift", "consequent", "non_redundant")
    options = {name: value for name, value in options.items() if name not in of_rules}
    assert replay(apriori_sql.sql(db.name, **levels, rules=False, **options)) == itemsets


@pytest.mark.parametrize("single_statement", [False, True])
@pytest.mark.slow
def test_a_script_with_too_few_levels_fails(db, replay, single_statement):
    options = {"table": db.baskets(["abcd"] * 2), "min_count": 2, "rules": False}
    options["single_statement"] = single_statement
    assert len(replay(apriori_sql.sql(db.name, levels=4, **options))) == 15
    with pytest.raises(Exception, match="--levels above 3"):
        replay(apriori_sql.sql(db.name, levels=3, **options))


@pytest.mark.parametrize(
    "change",
    ["INSERT INTO {} VALUES (0, 'e')", "UPDATE {} SET tid = 2 - tid WHERE item IN ('c', 'd')"],
)
def test_a_saved_script_stops_when_the_data_has_changed(db, replay, change):
    table = db.baskets(["abc", "abc", "ad"])
    with apriori_sql.mine(db.connection, table=table, min_count=2) as result:
        rows = result.itemsets()
        db.query(change.format(table))
        saved = rows.sql
    with pytest.raises(Exception, match="data has changed since this script was saved"):
        replay(saved)


def test_a_plain_script_is_the_textbook():
    script = apriori_sql.sql(min_support="1%", counting="join", max_length=3, rules=False)
    steps = script.partition("-- ====")[2]
    assert script.count("\n") <= 200
    assert not re.search(r"\b(SET|PRAGMA|generator|bits)\b", steps)
    third = steps.partition("-- ==== Level 3")[2]
    assert re.search(r"(?s)JOIN _ap_level_2 AS b .*WHERE NOT EXISTS .*GROUP BY id", third)


def test_the_guide_says_where_each_stage_starts():
    script = apriori_sql.sql(table="lines", min_support="1%", where="a <> 'x\ny' -- z\\")
    guide, lines = script.partition("\n\n")[0], script.split("\n")
    assert all(line.startswith("--") for line in guide.split("\n"))
    assert "rules of lines" in guide and "--min-support 1%" in guide and "level_K" in guide
    starts = re.findall(r"([A-Z][\w ]+) (\d+)[,.]", guide.partition("by line:")[2])
    assert len(starts) > 16
    for stage, line in starts:
        assert lines[int(line) - 1].startswith(f"-- ==== {stage}")
    assert script.count("-- Join: two frequent sets") == 1 and "Level 4: as level 3" in script


@pytest.mark.parametrize("options", [{}, {"rules": False, "by": "shop", "min_count": 2}])
def test_a_function_mines_at_any_thresholds(db, options):
    baskets = oracle.random_baskets(random.Random(3), 100, range(5))
    lines = [(tid, item, "s") for tid, basket in enumerate(baskets) for item in basket or [None]]
    options = {"table": db.table(lines, ["tid", "item", "shop"]), **options}
    db.query(apriori_sql.sql(db.name, function="mined", levels=6, **options))
    rules = options.pop("rules", True)
    for support, confidence in [("0.07", "0.6"), ("1 / 3.0", "2 / 3.0")]:
        exact = [text.replace(" ", "").replace("3.0", "3") for text in (support, confidence)]
        with apriori_sql.mine(db.connection, min_support=exact[0], **options) as result:
            rows = result.rules(min_confidence=exact[1]) if rules else result.itemsets()
            expected = [tuple(row.values()) for row in rows]
        arguments = f"{support}, {confidence}" if rules else support
        assert expected and sorted(db.query(f"SELECT * FROM mined({arguments})")) == sorted(
            expected
        )
    with pytest.raises(Exception, match="shares up to 1"):
        db.query(f"SELECT * FROM mined({'5, 0.5' if rules else '0'})")


def test_a_saved_script_says_what_each_step_did(cli, tmp_path):
    cli("rules", ROOT / "examples/textbook.csv", "--min-count", 2, "--save-sql", "run.sql")
    level = (tmp_path / "run.sql").read_text().split("-- ==== Level 3")[1]
    assert "-- Join: two frequent sets" in level and "\n-- (2 rows, " in level


@pytest.mark.parametrize("counting", ["join", "bitmap"])
@pytest.mark.parametrize("dialect", ["duckdb", "postgres", "spark"])
def test_the_sql_is_as_reviewed(cli, dialect, counting):
    options = ["--min-support", "1%", "--max-length", 3, "--counting", counting]
    script = cli("sql", "--dialect", dialect, *options).stdout
    path = ROOT / "tests" / "expected" / f"{dialect}-{counting}.sql"
    if os.environ.get("UPDATE_SQL"):
        path.write_text(script, encoding="utf-8")
    assert script == path.read_text(encoding="utf-8")
