"""How the files of this folder were made: `python tests/released/write.py CHECKOUT`.

CHECKOUT holds commit 34e7ee4. Users have such files, so never write them again with a later
version. A later release adds files beside them.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
import psycopg
from cases import CASES, COLUMNS, FOLDER, FORMATS, MIN_CONFIDENCE, MIN_COUNT

sys.path.append(str(FOLDER.parent))
from databases import DuckDatabase, PostgresDatabase
from servers import postgres_server, program


def mine(source, table, case, *output):
    options = {"table": table, "tid": "tid", "item": "item", **case.reading, **case.mining}
    options |= {"min-count": MIN_COUNT, "min-confidence": MIN_CONFIDENCE}
    flags = [f"--{name}={value}" for name, value in options.items()]
    command = [sys.executable, "-m", "apriori_sql", "rules", source, *flags, *output]
    subprocess.run(command, cwd=sys.argv[1], check=True)


def write_duckdb_and_files():
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "tables.duckdb")
        with duckdb.connect(path, config={"default_block_size": 16384}) as connection:
            tables = [DuckDatabase(connection).table(c.lines(), COLUMNS) for c in CASES.values()]
        for table, (name, case) in zip(tables, CASES.items(), strict=True):
            mine(path, table, case, "--into", name)
            for format in FORMATS:
                mine(path, table, case, "--output", FOLDER / f"{name}.{format}")
        with duckdb.connect(path) as connection:
            for table in tables:
                connection.execute(f"DROP TABLE {table}").fetchall()
        path.copy_into(FOLDER)


def write_postgres():
    with postgres_server() as url, psycopg.connect(url, autocommit=True) as connection:
        for name, case in CASES.items():
            mine(
                url, PostgresDatabase(connection).table(case.lines(), COLUMNS), case, "--into", name
            )
        tables = [f"--table={name}" for name in CASES]
        dump = [program("pg_dump"), url, "--no-owner", *tables, "-f", FOLDER / "postgres.sql"]
        subprocess.run(dump, check=True)


if __name__ == "__main__":
    write_duckdb_and_files()
    write_postgres()
