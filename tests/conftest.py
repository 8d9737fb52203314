"""Which tests a command runs, and the fixtures that all may use."""

import commands
import duckdb
import psycopg
import pytest
from databases import DuckDatabase, PostgresDatabase
from servers import postgres_server, wait_for
from sparks import SparkDatabase, spark_server
from sql_coverage import SqlCoverage

# A test is of a slow kind if it has the marker, uses the fixture, or has this in its id.
SLOW_KINDS = {
    "spark": ("spark_session", "/test_spark.py::"),
    "browser": ("browser", "_browser.py::"),
    "real_data": (None, "/test_real_"),
    "docs": (None, "/test_docs.py::test_the_commands_run"),
}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")
    parser.addoption(
        "--sql-coverage",
        metavar="PATTERN",
        help="fail unless these files of sql/, such as '*', run on each engine that uses them",
    )


def pytest_configure(config):
    option = config.option
    if option.sql_coverage:
        config.pluginmanager.register(SqlCoverage(option.sql_coverage))
    # Slow tests run when they are asked for: by --all, a path, -k or -m.
    named = config.args_source == config.ArgsSource.ARGS
    if not (option.all or named or option.keyword or option.markexpr):
        option.markexpr = "not slow"


def pytest_report_header(config):
    return ["slow tests are left out: --all runs them"] * (config.option.markexpr == "not slow")


def pytest_itemcollected(item):
    for kind, (fixture, id) in SLOW_KINDS.items():
        if item.get_closest_marker(kind) or fixture in item.fixturenames or id in item.nodeid:
            item.add_marker(kind)
            item.add_marker("slow")
            if fixture:
                # One worker takes them all, so that the program starts once.
                item.add_marker(pytest.mark.xdist_group(kind))


@pytest.fixture(scope="session")
def postgres_url():
    with postgres_server() as url:
        yield url


@pytest.fixture(scope="session")
def spark_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("spark")


@pytest.fixture(scope="session")
def spark_session(spark_folder):
    """A classic session and the URL of its Connect server, with two empty schemas."""
    with spark_server(spark_folder) as (session, url):
        session.sql("CREATE SCHEMA scratch")
        session.sql("CREATE SCHEMA retail")
        yield session, url


@pytest.fixture
def spark_url(spark_session):
    return spark_session[1]


@pytest.fixture
def duck():
    with duckdb.connect() as connection:
        yield DuckDatabase(connection)


@pytest.fixture
def postgres(postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        yield PostgresDatabase(connection)
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")


@pytest.fixture
def spark(spark_session, spark_folder):
    """Every test must leave no work table behind."""
    database = SparkDatabase(spark_session[0])
    yield database
    assert not [row for row in database.query("SHOW TABLES") if row[1].startswith("_ap_")]
    assert not [row for row in database.query("SHOW TABLES IN scratch") if row[0]]
    # A task that is still dying may make its empty folder again after the drop.
    files = "warehouse/**/_ap_*/**/*"
    wait_for(lambda: not any(path.is_file() for path in spark_folder.glob(files)))


@pytest.fixture(params=["duck", "postgres"])
def db(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["duck", "postgres", pytest.param("spark", marks=pytest.mark.spark)])
def every_db(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["join", "dense", "sparse"])
def counting(request):
    return request.param


@pytest.fixture
def cli(tmp_path, request):
    """Runs the command in a scratch folder, and checks its exit code.

    It runs in this process, which saves a second, unless `process` asks for one of its own.
    """
    # A process has one kind of Spark session, and this one's is the server.
    spark = bool(request.node.get_closest_marker("spark"))

    def run(*arguments, code=0, input="", process=spark):
        runner = commands.in_new_process if process else commands.in_this_process
        done = runner(list(map(str, arguments)), tmp_path, input)
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
