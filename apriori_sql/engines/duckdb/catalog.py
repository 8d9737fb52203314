"""What DuckDB says about its tables, and about those that a SELECT reads."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from ...statements import Dialect
from ..base import WORK_PREFIX, Listed, Row

type Ask = Callable[[str], list[Row]]

# Has EXPLAIN also give the plan from before the optimizer leaves out any table.
EVERY_PLAN = {"explain_output": "all"}


def tables(ask: Ask) -> list[Listed]:
    rows = ask(
        "SELECT database_name, schema_name, table_name, is_view,"
        " in_search_path(database_name, schema_name) FROM ("
        " SELECT database_name, schema_name, table_name, false AS is_view"
        " FROM duckdb_tables() UNION ALL"
        " SELECT database_name, schema_name, view_name, true"
        " FROM duckdb_views() WHERE NOT internal"
        ") ORDER BY database_name <> 'temp', 1, 2, 3"
    )
    return [
        Listed((database, schema, name), visible, is_view)
        for database, schema, name, is_view, visible in rows
        if not name.startswith(WORK_PREFIX)
    ]


def scanned(ask: Ask, select: str) -> set[str]:
    """The tables in a SELECT's plan, and so behind its views and macros, as the plan has them."""
    plans = ask(f"EXPLAIN (FORMAT json) {select}")
    return {name for _, plan in plans for name in _scans(json.loads(plan))}


def _scans(nodes: list[dict[str, Any]]) -> Iterator[str]:
    for node in nodes:
        if name := node["extra_info"].get("Table"):
            yield name
        yield from _scans(node["children"])


def is_among(table: Listed, names: set[str], dialect: Dialect) -> bool:
    """A plan has a table's full name or, for one in a foreign database, only its last part."""
    return table.parts[-1] in names or table.parts in map(dialect.table_parts, names)
