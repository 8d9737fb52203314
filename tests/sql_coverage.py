"""Fails the run unless each file of sql/ ran on each engine that uses it.

    pytest --all --sql-coverage '*'
    pytest tests/test_profile.py --sql-coverage 'profile/*'

A translation can be wrong without an error, so only running a file shows that it works. It has run
when its bound text is part of a statement that a database finished, in the process of a test.
"""

import fnmatch
from collections import defaultdict
from contextlib import contextmanager

import pytest
from databases import ROOT

from apriori_sql.engines.base import Engine
from apriori_sql.engines.script import Script
from apriori_sql.statements import Dialect

ENGINES = ("duckdb", "postgres", "spark")
# The engines that never run a file. A name may have wildcards.
NOT_USED = {
    # Lists of formulas, not steps.
    "measures/*": "duckdb postgres spark",
    # DuckDB reads the files.
    "forming/query": "postgres spark",
    "layouts/filled": "postgres spark",
    "layouts/json_entries": "postgres spark",
    "layouts/labels": "postgres spark",
    "layouts/named": "postgres spark",
    "layouts/orange_baskets": "postgres spark",
    "layouts/spmf_*": "postgres spark",
    "layouts/suspects": "postgres spark",
    "layouts/text_*": "postgres spark",
    "layouts/totals": "postgres spark",
    "layouts/twice": "postgres spark",
    # PostgreSQL's baskets have no repeats.
    "bitmap/distinct": "postgres spark",
    # Spark has no --cache, nothing is loaded into it, and its bytes are not read back from text.
    "apply/bytes": "spark",
    "cache/*": "spark",
    "layouts/rejoined": "spark",
    # Only a script has these. Other tests replay them.
    "forming/exact": "duckdb postgres spark",
    "script/function": "duckdb postgres spark",
    "script/parameters": "duckdb postgres spark",
    "script/unchanged": "duckdb postgres spark",
    # Spark has counters of its own.
    "bitmap/count": "spark",
    "bitmap/dense_*": "spark",
    "bitmap/intersect": "spark",
    "bitmap/pack": "spark",
    "bitmap/positions": "spark",
    "bitmap/sieve*": "spark",
    "bitmap/sparse_*": "spark",
}


def files_of(engine):
    """{The name that the driver asks for: the file that this engine gets}"""
    paths = [path.relative_to(ROOT / "sql").as_posix() for path in ROOT.glob("sql/**/*.sql")]
    common = [path for path in paths if path.split("/")[0] not in ENGINES]
    own = [path for path in paths if path.startswith(f"{engine}/")]
    return {path.removeprefix(f"{engine}/").removesuffix(".sql"): path for path in common + own}


def problems(executed, checked):
    """`executed` has pairs of an engine and a name, and `checked` is a pattern of names."""
    found = []
    if not any(fnmatch.filter(files_of(engine), checked) for engine in ENGINES):
        found.append(f"No file of sql/ matches {checked}")
    for engine in ENGINES:
        files = files_of(engine)
        unused = [pattern for pattern, engines in NOT_USED.items() if engine in engines]
        for name in fnmatch.filter(sorted(files), checked):
            listed = any(fnmatch.fnmatch(name, pattern) for pattern in unused)
            if (engine, name) not in executed and not listed:
                found.append(f"sql/{files[name]} ran in no test on {engine}")
            elif (engine, name) in executed and listed:
                found.append(f"sql/{files[name]} ran on {engine}, but is in NOT_USED")
        for pattern in unused:
            if not fnmatch.filter(files, pattern):
                found.append(f"{pattern} is in NOT_USED, but {engine} has no such file")
    return found


def _squeezed(sql):
    # Nesting a step changes its indentation, and an expression is used without its SELECT.
    return "".join(sql.removeprefix("SELECT").split())


class SqlCoverage:
    def __init__(self, checked):
        self.checked = checked
        self.executed = set()
        self.problems = []
        # The bound texts of the files that have not run yet.
        self._waiting = defaultdict(set)
        self._patch = pytest.MonkeyPatch()

    def pytest_sessionstart(self):
        step, recording = Dialect.step, Engine.recording

        def noted_step(dialect, file, /, **bindings):
            select = step(dialect, file, **bindings)
            if (dialect.name, file) not in self.executed:
                self._waiting[dialect.name, file].add(_squeezed(select.sql))
            return select

        @contextmanager
        def noted_recording(engine, sql, *more, **named):
            with recording(engine, sql, *more, **named) as statement:
                yield statement
            if not isinstance(engine, Script):
                self._ran(engine.dialect.name, _squeezed(sql))

        self._patch.setattr(Dialect, "step", noted_step)
        self._patch.setattr(Engine, "recording", noted_recording)

    def stop(self):
        self._patch.undo()

    def _ran(self, engine, sql):
        for key, texts in list(self._waiting.items()):
            if key[0] == engine and any(text in sql for text in texts):
                self.executed.add(key)
                del self._waiting[key]

    def pytest_testnodedown(self, node):
        # A worker that crashed has no output.
        self.executed.update(getattr(node, "workeroutput", {}).get("executed_sql", ()))

    def pytest_sessionfinish(self, session):
        self.stop()
        if hasattr(session.config, "workeroutput"):
            session.config.workeroutput["executed_sql"] = list(self.executed)
            return
        self.problems = problems(self.executed, self.checked)
        if self.problems and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.section("SQL coverage", red=bool(self.problems))
        for problem in self.problems:
            terminalreporter.line(f"FAILED {problem}")
        terminalreporter.line(
            "Add a test, or correct NOT_USED in tests/sql_coverage.py."
            if self.problems
            else f"Each file of sql/{self.checked} ran on each engine that uses it."
        )
