"""Opens a session on a Spark Connect server."""

import re
import warnings
from importlib.util import find_spec
from urllib.parse import unquote

lazy from pyspark.sql.connect.client.retries import DefaultPolicy
lazy from pyspark.sql.connect.session import SparkSession

from ...errors import InputError
from ...journal import Journal
from .engine import Spark
from .errors import translated

# pyspark's own number would wait ten minutes for a server that is not there.
FIRST_CONTACT_RETRIES = 3


def connect_to(url: str, journal: Journal) -> Spark:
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
    engine.title = f"Spark at {parts[1]}{parts[2] or ''}"
    return engine
