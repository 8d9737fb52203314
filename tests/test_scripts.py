"""Saved and printed scripts: they replay without Python, and changes to them show in review.

After a deliberate change to sql/, run the tests with UPDATE_SQL=1 and read the diff.
"""

import csv
import io
import os
import random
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
def test_scripts_give_the_rows_of_the_run(db, replay, options):
    options = {"table": db.baskets(BASKETS), "min_support": "1/7", **options}
    with apriori_sql.mine(db.connection, **options) as result:
        rules = result.rules()
        expected, saved = summary(rules), rules.sql
        itemsets = summary(result.itemsets(measure=[]))
    assert expected and replay(saved) == expected
    assert replay(apriori_sql.sql(db.name, levels=7, **options)) == expected
    assert replay(apriori_sql.sql(db.name, levels=7, single_statement=True, **options)) == expected
    options.pop("measure", None)
    assert replay(apriori_sql.sql(db.name, levels=7, rules=False, **options)) == itemsets


@pytest.mark.parametrize("single_statement", [False, True])
def test_a_script_with_too_few_levels_fails(db, replay, single_statement):
    options = {"table": db.baskets(["abcd"] * 2), "min_count": 2, "rules": False}
    options["single_statement"] = single_statement
    assert len(replay(apriori_sql.sql(db.name, levels=4, **options))) == 15
    with pytest.raises(Exception, match="--levels above 3"):
        replay(apriori_sql.sql(db.name, levels=3, **options))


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
