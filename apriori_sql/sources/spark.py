"""A Spark Connect URL, SparkSession or Spark DataFrame as the source."""

from typing import Any

from ..journal import Journal
from ..options import Options
from .source import Source


def open_spark(given: Any, options: Options, journal: Journal) -> Source | None:
    """None if `given` is something else."""
    return None
