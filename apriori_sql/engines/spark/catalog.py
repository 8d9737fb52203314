"""What Spark's catalogs hold. Listing all of a metastore can take minutes, so it is never done."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

lazy from pyspark.errors import AnalysisException

from ...statements import Dialect
from ..base import WORK_PREFIX, Listed

TEMPORARY = ("system", "session")
# A resolved table has its full name for an alias.
_ALIAS = re.compile(r"SubqueryAlias (.+\..+)")


def tables_near(session: Any, dialect: Dialect, names: Iterable[tuple[str, ...]]) -> list[Listed]:
    """The tables and views of the current schema, and of the schemas in the names."""
    current = (session.catalog.currentCatalog(), session.catalog.currentDatabase())
    named = [(*current[: max(3 - len(name), 0)], *name[:-1]) for name in names]
    schemas = {tuple(map(str.lower, schema)): schema for schema in (*named, current)}
    listed = [
        table
        for schema in schemas.values()
        for table in _tables_in(session, dialect, schema, visible=schema is current)
        if not table.parts[-1].startswith(WORK_PREFIX)
    ]
    # A temporary view hides the table of its name.
    return sorted(listed, key=lambda table: table.parts[:-1] != TEMPORARY)


def _tables_in(
    session: Any, dialect: Dialect, schema: tuple[str, ...], visible: bool
) -> list[Listed]:
    tables, views = [], set()
    # There may be no such schema, and some catalogs have no views.
    with suppress(AnalysisException):
        tables = session.sql(f"SHOW TABLES IN {dialect.quote(*schema)}").collect()
        views = {row[1] for row in session.sql(f"SHOW VIEWS IN {dialect.quote(*schema)}").collect()}
    return [
        Listed((*(schema if namespace else TEMPORARY), name), visible, temporary or name in views)
        for namespace, name, temporary in tables
        if visible or namespace
    ]


def planned(session: Any, dialect: Dialect, select: str) -> set[tuple[str, ...]]:
    """The tables in a SELECT's plan, and so behind its views and functions, in lower case."""
    ((plan,),) = session.sql(f"EXPLAIN EXTENDED {select}").collect()
    return {dialect.table_parts(name.lower()) for name in _ALIAS.findall(plan)}
