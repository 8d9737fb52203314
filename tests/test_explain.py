"""`explain` shows what a textbook would."""

import csv

from databases import ROOT

import apriori_sql

TEXTBOOK = ROOT / "examples/textbook.csv"


def table(markdown, heading):
    block = next(part for part in markdown.split("\n\n") if part.startswith(f"| {heading} |"))
    rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in block.split("\n")[2:])
    return {first: rest for first, *rest in rows}


def test_the_levels_of_the_textbook(every_db):
    with TEXTBOOK.open() as file:
        lines = every_db.table(list(csv.reader(file))[1:])
    options = {"table": lines, "min_count": 2, "counting": "join", "rules": False, "plans": True}
    markdown = apriori_sql.explain(every_db.connection, **options).markdown
    assert table(markdown, "L1") == {f"{{I{n}}}": [c] for n, c in enumerate("67622", 1)}
    assert [count for count, _ in table(markdown, "C2").values()] == list("4412422010")
    assert len(table(markdown, "L2")) == 6
    assert table(markdown, "C3") == {
        "{I1, I2, I3}": ["2", "frequent"],
        "{I1, I2, I5}": ["2", "frequent"],
        "{I1, I3, I5}": ["", "pruned: {I3, I5} is not frequent"],
        "{I2, I3, I4}": ["", "pruned: {I3, I4} is not frequent"],
        "{I2, I3, I5}": ["", "pruned: {I3, I5} is not frequent"],
        "{I2, I4, I5}": ["", "pruned: {I4, I5} is not frequent"],
    }
    assert table(markdown, "L3") == {"{I1, I2, I3}": ["2"], "{I1, I2, I5}": ["2"]}
    assert "The same steps as level 3" in markdown and markdown.count("-- Join") < 2
    assert markdown.count("```text") == markdown.count("```sql") > 10


def test_steps_show_labels_and_keep_text_as_text(db, counting):
    table = db.baskets([[1, 2, 3], [1, 2, 3], [1]])
    labels = {1: "<b>|x", 2: "```", 3: "\x1b[2J"}
    explanation = apriori_sql.explain(
        db.connection, table=table, min_count=2, labels=labels, counting=counting
    )
    assert r"| {\<b\>\|x} | 3 | frequent |" in explanation.markdown
    assert "<b>|x" in repr(explanation) and "\x1b" not in repr(explanation) + explanation.markdown


def test_the_command_prints_or_saves(cli, tmp_path):
    command = ["explain", TEXTBOOK, "--min-count", 2]
    assert "pruned: {I4, I5} is not frequent" in cli(*command).stdout
    assert cli(*command, "--output", "review.md").stdout == ""
    assert "### level_3 (2 rows, " in (tmp_path / "review.md").read_text()
    assert ".md" in cli(*command, "--output", "review.pdf", code=2).stderr
