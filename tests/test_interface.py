"""The Python interface as a user's editor and type checker see it."""

import subprocess
import sys
from datetime import UTC, datetime

import pytest
from databases import ROOT

import apriori_sql

PROGRAM = """
import apriori_sql

with apriori_sql.mine("a.csv", tid=["day", "till"], min_support="1%", max_length=3) as result:
    result.rules(min_confidence=0.8, top=None).into("rules")
    result.itemsets(min_confidence=0.8)
apriori_sql.mine("a.csv", min_suport=0.1)
apriori_sql.mine("a.csv", max_length="three")
apriori_sql.load("a.csv", "shop.duckdb", into="lines") + 1
apriori_sql.load("a.csv", "shop.duckdb")
apriori_sql.sql("postgres", min_count=2).upper()
"""


@pytest.mark.slow
def test_mypy_checks_a_users_keywords(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path, tmp_path / "program.py"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    faulty = [int(line.split(":")[1]) for line in said.splitlines() if ": error:" in line]
    assert faulty == [6, 7, 8, 10], said


def test_time_zones_need_no_other_library(db, monkeypatch):
    monkeypatch.setitem(sys.modules, "pytz", None)
    db.query("CREATE TABLE timed (tid INTEGER, item TIMESTAMPTZ)")
    db.query("INSERT INTO timed VALUES (1, '2026-03-01 12:00+02'), (2, '2026-03-01 10:00Z')")
    with apriori_sql.mine(db.connection, table="timed", min_count=2) as result:
        for rows in (list(result.itemsets()), result.itemsets().to_arrow().to_pylist()):
            assert [row["items"] for row in rows] == [[datetime(2026, 3, 1, 10, tzinfo=UTC)]]
