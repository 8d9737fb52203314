"""Throwaway PostgreSQL servers, started from the installed binaries."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from databases import missing

# initdb refuses to run as root.
_USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def program(name):
    """A server program: from $POSTGRES_BIN, the PATH, or Debian's folders."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [
        os.environ.get("POSTGRES_BIN", ""),
        os.environ["PATH"],
        *map(str, debian),
        "/usr/sbin",
    ]
    return shutil.which(name, path=os.pathsep.join(filter(None, folders))) or missing(
        f"needs {name}: install PostgreSQL's server programs, or set POSTGRES_BIN"
    )


def run(name, *arguments):
    command = [program(name), *map(str, arguments)]
    subprocess.run(command, user=_USER, cwd="/", check=True, stdout=subprocess.DEVNULL)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def postgres_server():
    """Gives the URL of a new server's superuser."""
    with tempfile.TemporaryDirectory(prefix="apriori-sql-test-") as folder:
        if _USER:
            shutil.chown(folder, _USER)
        data, port = Path(folder) / "data", free_port()
        run(
            "initdb", "--no-sync", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--locale=C", data
        )
        settings = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off"
        run("pg_ctl", "-w", "-D", data, "-l", data / "log", "-o", settings, "start")
        try:
            yield f"postgresql://postgres@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-D", data, "-m", "immediate", "stop")
