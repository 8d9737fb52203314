"""What the contracts of import-linter in pyproject.toml cannot say."""

import ast
import inspect
import subprocess
import sys

from databases import ROOT

import apriori_sql

MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "apriori_sql").rglob("*.py")
}


def test_help_loads_no_engine():
    code = (
        "import sys, apriori_sql.cli.app; print({'duckdb', 'sqlglot', 'psycopg'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_only_an_engines_package_speaks_its_name():
    names = {"duckdb", "postgres", "spark"}
    for module, path in MODULES.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Compare) and not names & set(module.split(".")):
                said = {each.value for each in ast.walk(node) if isinstance(each, ast.Constant)}
                assert not said & names, f"{module}:{node.lineno}"


def test_functions_show_their_keywords():
    assert {"source", "min_support", "pull"} < inspect.signature(apriori_sql.mine).parameters.keys()
    assert "pull" not in inspect.signature(apriori_sql.load).parameters
