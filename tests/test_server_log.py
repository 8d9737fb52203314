"""What PostgreSQL logs of a run is in its journal, or is of a kind that the DBA's page names."""

import re

import psycopg
import pytest
import servers
from databases import PostgresDatabase

import apriori_sql

LEFT_OUT = {
    "transactions": r"(BEGIN|COMMIT|ROLLBACK|SAVEPOINT|RELEASE|SET|LOCK TABLE)\b.*",
    "cursors": r"(FETCH|CLOSE) .*",
    "columns": r".*\nLIMIT 0",
    "catalog": r"(SELECT|WITH) (?!.*\blines\b).*(pg_|current_s|to_regclass|row_security_active).*",
    "checksums": r"SELECT sum\(hashtextextended.*",
    "cleaning": r"DROP TABLE IF EXISTS(\s+\S*_ap_\w+,?)+",
}


@pytest.mark.slow
@pytest.mark.parametrize("read_only", [False, True])
def test_every_logged_statement_is_accounted_for(read_only):
    with servers.server() as server, psycopg.connect(server.url, autocommit=True) as connection:
        rows = [(1, "a"), (1, "b"), (2, "a")]
        PostgresDatabase(connection).create("lines", ["tid", "item"], ["int", "text"], rows)
        connection.execute("SET log_statement = 'all'")
        connection.read_only = read_only
        with apriori_sql.mine(connection, table="lines", min_count=1) as result:
            for found in (result.rules(), result.itemsets(), result.itemsets(top=1)):
                assert list(found)
                if not read_only:
                    found.into("found", replace=True)
            recorded = {statement.sql for statement in result._run.journal.statements}
        log = (server.data / "log").read_text()
    pattern = r"LOG:  (?:statement|execute \S+): (.*(?:\n\t.*)*)"
    logged = [sql.replace("\n\t", "\n") for sql in re.findall(pattern, log)]
    assert len(logged) > 50
    assert not [
        sql
        for sql in logged
        if re.sub(r"^DECLARE .*? CURSOR FOR ", "", sql) not in recorded
        and not re.fullmatch("|".join(LEFT_OUT.values()), sql, re.DOTALL)
    ]
