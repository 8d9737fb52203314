"""The commands in the docs run, and the reference names every option and measure."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from databases import ROOT

from apriori_sql.options import flag
from apriori_sql.options.commands import RulesCommand
from apriori_sql.statements.measures import measures

PAGES = [ROOT / "README.md", ROOT / "sql" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(read(p))], ids=lambda p: p.stem)
def test_the_commands_run(page, tmp_path, request):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    blocks = BLOCK.findall(read(page))
    if any("DATABASE_URL" in code for _, code in blocks):
        request.getfixturevalue("postgres")
        environment["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    for language, code in blocks:
        runner = ["bash", "-euo", "pipefail"] if language == "sh" else [sys.executable]
        done = subprocess.run(
            [*runner, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{code}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", read(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_option_is_in_the_reference():
    reference, names = read("docs/reference.md"), RulesCommand.options().keys() - {"source"}
    assert [name for name in names if not re.search(f"`{flag(name)}[ `/]", reference)] == []


@pytest.mark.parametrize("kind", ["rules", "itemsets"])
def test_the_measures_are_documented_as_defined(kind):
    table = "".join(f"| `{m.name}` | {m.meaning} |\n" for m in measures(kind).values())
    assert table in read("docs/measures.md"), f"docs/measures.md should have:\n{table}"


def test_the_readme_shows_real_output_and_sql(cli):
    readme = read("README.md")
    arguments = re.search(r"bin/apriori-sql (rules .*)", readme)[1].split()
    arguments[1] = ROOT / arguments[1]
    for line in cli(*arguments, "--format", "table").stdout.splitlines():
        assert line.rstrip() in readme
    for sql in re.findall(r"^```sql\n(.*?)^```", readme, re.MULTILINE | re.DOTALL):
        assert sql in read("tests/expected/duckdb-join.sql")
