"""Text stays text in a spreadsheet and on a terminal, and reads back as it was."""

import csv
import json
import os
import subprocess
import sys

import pytest

import apriori_sql

FORMULAS = ["=1+1", "@SUM(1)", "+cmd|x", "-1-1", " =1", "\t1", "'=1+1", "''=1+1"]
HARMLESS = ["-5", "+44", "-", "'tis", "a=b", None]


def shops(db, names, heading="shop"):
    """A shop's rules have its place in `names` as their count."""
    lines = [
        (name, tid, item)
        for count, name in enumerate(names, 1)
        for tid in range(count)
        for item in ("=a", "b")
    ]
    return {"table": db.table(lines, (heading, "tid", "item")), "by": heading}


def recounted(db, path, source):
    with apriori_sql.evaluate(db.connection, rules=path, **source) as rows:
        return {row[source["by"]]: row["count"] for row in rows}


@pytest.mark.parametrize("heading", ["shop", "=shop"])
def test_csv_cells_are_no_formulas_and_come_back(db, tmp_path, heading):
    names, path = FORMULAS + HARMLESS, tmp_path / "rules.csv"
    source = shops(db, names, heading)
    with apriori_sql.mine(db.connection, min_count=1, **source) as result:
        result.rules().save(path)
    with path.open(newline="") as file:
        header, *rows = csv.reader(file)
    assert header[0] == heading.replace("=", "'=")
    assert {row[0] for row in rows} == {f"'{name}" for name in FORMULAS} | {*HARMLESS[:-1], ""}
    assert {json.loads(row[1])[0] for row in rows} == {"=a", "b"}
    assert recounted(db, path, source) == {name: n for n, name in enumerate(names, 1)}


def test_an_apostrophe_in_an_older_file_is_the_segments_own(db, tmp_path):
    path = tmp_path / "rules.csv"
    path.write_text('shop,antecedent,consequent\n\'=1+1,"[""=a""]","[""b""]"\n')
    assert recounted(db, path, shops(db, ["=1+1", "'=1+1"])) == {"'=1+1": 2}


def test_a_cell_is_measured_as_excel_does(tmp_path):
    with (
        apriori_sql.mine([["😀" * 20_000]], min_count=1) as result,
        pytest.raises(apriori_sql.InputError, match="has 40,000"),
    ):
        result.itemsets().save(tmp_path / "long.xlsx")


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_csv_on_a_terminal_spells_out_control_characters(tmp_path):
    (tmp_path / "lines.jsonl").write_text('{"tid": 1, "item": "a", "shop": "\\u001b[2J\\u009b"}\n')
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "apriori_sql", "itemsets", "lines.jsonl", "--by", "shop"]
    command += ["--min-count", "1", "--format", "csv", "--quiet"]
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as stdout:
        subprocess.run(command, cwd=tmp_path, stdout=stdout, check=True)
        assert rb"\x1b[2J\x9b," in shown.read(1000)
