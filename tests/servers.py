"""Throwaway PostgreSQL servers, standbys and poolers, started from the installed binaries."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from databases import missing

# initdb and PgBouncer refuse to run as root.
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
        f"needs {name}: install PostgreSQL's server programs and PgBouncer, or set POSTGRES_BIN"
    )


def run(name, *arguments):
    command = [program(name), *map(str, arguments)]
    subprocess.run(command, user=_USER, cwd="/", check=True, stdout=subprocess.DEVNULL)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=30):
    """The first true answer of `condition`."""
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.02)
    return answer


@dataclass
class Server:
    folder: Path
    port: int

    @property
    def data(self):
        return self.folder / "data"

    @property
    def url(self):
        return f"postgresql://postgres@127.0.0.1:{self.port}/postgres"

    def start(self):
        settings = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync=off"
        run("pg_ctl", "-w", "-D", self.data, "-l", self.data / "log", "-o", settings, "start")

    def stop(self):
        run("pg_ctl", "-D", self.data, "-m", "immediate", "stop")


@contextmanager
def _place():
    with tempfile.TemporaryDirectory(prefix="apriori-sql-test-") as folder:
        if _USER:
            shutil.chown(folder, _USER)
        yield Path(folder), free_port()


@contextmanager
def server(primary=None):
    """A new server, or a hot standby of the server at the URL `primary`."""
    with _place() as place:
        new = Server(*place)
        if primary:
            run("pg_basebackup", "-d", primary, "-D", new.data, "-R", "-N", "-c", "fast")
        else:
            who = ["-A", "trust", "-U", "postgres"]
            run("initdb", "--no-sync", *who, "-E", "UTF8", "--locale=C", new.data)
        new.start()
        try:
            yield new
        finally:
            new.stop()


@contextmanager
def postgres_server():
    """Gives the URL of a new server's superuser."""
    with server() as new:
        yield new.url


@contextmanager
def pgbouncer(url):
    """Gives the URL of a pooler in transaction mode, which takes turns between server sessions."""
    with _place() as (folder, port):
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={urlsplit(url).port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        command = [program("pgbouncer"), "--quiet", folder / "pgbouncer.ini"]
        with subprocess.Popen(command, user=_USER, cwd="/") as process:
            try:
                wait_for(lambda: _listens(port))
                yield f"postgresql://postgres@127.0.0.1:{port}/postgres"
            finally:
                process.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
