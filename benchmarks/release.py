"""An earlier apriori-sql to compare with, taken from this repository."""

import io
import subprocess
import tarfile
from pathlib import Path

COMMIT = "34e7ee4"


def export(commit, folder):
    """The folder to put on the module path."""
    command = ["git", "archive", commit, "apriori_sql", "sql"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parent.parent)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(target := Path(folder, commit))
    return target
