"""Turns Spark's errors, with their plans and stack traces, into a few lines."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

lazy from pyspark.errors import AnalysisException

from ...errors import AprioriError, DatabaseError, InputError

_DRIVERS = ("pyspark", "py4j", "grpc")
_TRAIL = r";? line \d+ pos \d+|\s+SQLSTATE|\n+JVM stacktrace|\n+== |\n\s+at |\n'?\w.*\n[:+]"


@contextmanager
def translated(secrets: tuple[str, ...]) -> Iterator[None]:
    # pyspark would log each error too, as pages of JSON.
    log = logging.getLogger("SQLQueryContextLogger")
    was_disabled, log.disabled = log.disabled, True
    try:
        yield
    except Exception as error:
        if not type(error).__module__.startswith(_DRIVERS):
            raise
        raise _explain(error, secrets) from None
    finally:
        log.disabled = was_disabled


def _explain(error: Exception, secrets: tuple[str, ...]) -> AprioriError:
    text = str(error)
    for secret in secrets:
        text = text.replace(secret, "***")
    if "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND" in text:
        return DatabaseError(
            "Spark lost an executor, and the work that was checkpointed on it. "
            "Run again with --work-schema, whose tables outlive an executor."
        )
    if unanswered := re.search(r'StatusCode\.(\w+)\s+details = "(.*)"', text):
        return DatabaseError(f"Spark Connect is {unanswered[1].lower()}: {unanswered[2]}")
    cause = re.split(_TRAIL, text.split("most recent failure:")[-1].strip())[0]
    if re.search(r"(?i)checkpoint|persist|cache", cause) and re.search("(?i)support|allow", cause):
        return DatabaseError(f"{cause}\nGive --work-schema, to use real tables instead.")
    # Class 22 is the standard's mark of bad data, such as a failed cast.
    users_fault = isinstance(error, AnalysisException) or "SQLSTATE: 22" in text
    return (InputError if users_fault else DatabaseError)(cause)
