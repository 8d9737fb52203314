"""Imports point one way, and libraries stay in their own layer."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest
from databases import ROOT

LAYERS = [
    ["__init__", "__main__"],
    ["cli"],
    ["applying", "loading", "profiling"],
    ["api"],
    ["rows"],
    ["output"],
    ["selection"],
    ["mining"],
    ["sources"],
    ["engines"],
    ["options"],
    ["statements"],
    ["journal"],
    ["errors"],
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}
MODULES = sorted(path.relative_to(ROOT) for path in (ROOT / "apriori_sql").rglob("*.py"))


def imports(path):
    package = ".".join(path.parts[:-1])
    for node in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", DEPTH)
def test_imports_point_down(layer):
    paths = [path for path in MODULES if path.with_suffix("").parts[1] == layer]
    assert paths
    for path in paths:
        for top, *rest in imports(path):
            if top == "apriori_sql":
                assert rest[0] == layer or DEPTH[rest[0]] > DEPTH[layer], (path, rest)
            assert top != "sqlglot" or layer == "statements", path
            assert top != "typer" or layer == "cli", path


def test_every_module_has_a_layer():
    assert {path.with_suffix("").parts[1] for path in MODULES} == DEPTH.keys()


def test_help_loads_no_engine():
    code = "import sys, apriori_sql.cli; print({'duckdb', 'sqlglot', 'psycopg'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
