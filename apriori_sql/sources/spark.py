"""A Spark Connect URL, SparkSession or Spark DataFrame as the source."""

import re
import sys
import warnings
from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import Any
from urllib.parse import unquote

from ..engines.spark import Spark
from ..engines.spark_errors import translated
from ..errors import InputError
from ..journal import Journal
from ..options import Options, flag
from ..statements.relations import Relation, Table
from .lines import Lines
from .source import Source

# pyspark's own number would wait ten minutes for a server that is not there.
FIRST_CONTACT_RETRIES = 3


@dataclass
class SparkSource(Source):
    engine: Spark
    # The view of a DataFrame that is itself the source.
    view: Table | None = None

    def lines(self, options: Options) -> Lines:
        if self.view:
            options = replace(options, query=f"SELECT * FROM {self.view.name}")
        return super().lines(options)

    def lookup(self, given: Any, option: str) -> Relation:
        if _is(given, "DataFrame"):
            return self.engine.adopt(option.strip("-"), given)
        return super().lookup(given, option)


def open_spark(given: Any, options: Options, journal: Journal) -> Source | None:
    """None if `given` is something else."""
    is_url = isinstance(given, str) and given.lower().startswith("sc://")
    is_frame = _is(given, "DataFrame")
    if not (is_url or is_frame or _is(given, "SparkSession")):
        return None
    for name in options.given().keys() & {"memory_limit", "threads", "pull"}:
        raise InputError(
            f"{flag(name)} does not apply to Spark, where the cluster does the work and has its "
            "own settings. Leave it out."
        )
    if is_frame and (options.table or options.query):
        raise InputError("The DataFrame is the rows. Leave out table and query, or pass a session.")
    if is_url:
        source = _connect(given, journal)
    else:
        source = SparkSource(Spark(given.sparkSession if is_frame else given, journal), "Spark")
    try:
        if options.work_schema:
            source.engine.use_work_schema(options.work_schema)
        if is_frame:
            source.view, source.title = source.engine.adopt("source", given), "a Spark DataFrame"
    except BaseException:
        source.engine.close()
        raise
    return source


def _is(given: Any, name: str) -> bool:
    modules = ("pyspark.sql", "pyspark.sql.connect.session")
    return any(isinstance(given, getattr(sys.modules.get(m), name, ())) for m in modules)


def _connect(url: str, journal: Journal) -> SparkSource:
    # No message quotes the URL: whatever follows the host may be a token.
    parts = re.fullmatch(r"(?i)sc://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/(?:;[^;=]+=[^;=]*)*)?", url)
    if not parts or int((parts[2] or ":0")[1:]) > 65535:
        raise InputError(
            "A Spark Connect URL looks like sc://host:15002 or sc://host:443/;token=TOKEN. "
            "In a value, write = as %3D and ; as %3B."
        )
    if not (find_spec("pyspark") and find_spec("grpc")):
        raise InputError("Spark needs more: pip install 'pyspark[connect]'")
    hidden = re.findall(r"(?i);(?!use_ssl=|user_)[^=]+=([^;]+)", url)
    secrets = (*hidden, *map(unquote, hidden))
    with translated(secrets), warnings.catch_warnings():
        # pyspark's doubts about the pandas that is installed do not concern us.
        warnings.filterwarnings("ignore", "PySpark does not yet", FutureWarning)
        from pyspark.sql.connect.client.retries import DefaultPolicy
        from pyspark.sql.connect.session import SparkSession

        # Not by the builder, which would make this the caller's active session.
        session = SparkSession("sc" + url[2:])
        client, patient = session.client, session.client.get_retry_policies()
        client.set_retry_policies([DefaultPolicy(max_retries=FIRST_CONTACT_RETRIES)])
        try:
            session.conf.get("spark.sql.session.timeZone")
        except BaseException:
            client.close()
            raise
        client.set_retry_policies(patient)
    engine = Spark(session, journal, secrets)
    engine.resources.callback(client.close)
    engine.resources.callback(client.release_session)
    return SparkSource(engine, f"Spark at {parts[1]}{parts[2] or ''}")
