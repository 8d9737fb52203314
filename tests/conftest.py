import subprocess
import sys

import duckdb
import psycopg
import pytest
from databases import DuckDatabase, PostgresDatabase
from servers import postgres_server


@pytest.fixture(scope="session")
def postgres_url():
    with postgres_server() as url:
        yield url


@pytest.fixture
def duck():
    with duckdb.connect() as connection:
        yield DuckDatabase(connection)


@pytest.fixture
def postgres(postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        yield PostgresDatabase(connection)
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")


@pytest.fixture(params=["duck", "postgres"])
def db(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["join", "dense", "sparse"])
def counting(request):
    return request.param


@pytest.fixture
def cli(tmp_path):
    """Runs the command in a scratch folder, and checks its exit code."""

    def run(*arguments, code=0, **more):
        command = [sys.executable, "-m", "apriori_sql", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", **more)
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
