"""Two ways to run the command line, which give the same `CompletedProcess`."""

import gc
import io
import signal
import subprocess
import sys
import warnings

import pytest

from apriori_sql.cli import main


def in_new_process(arguments, folder, input):
    command = [sys.executable, "-m", "apriori_sql", *arguments]
    return subprocess.run(command, cwd=folder, input=input, capture_output=True, encoding="utf-8")


def in_this_process(arguments, folder, input):
    stdout, stderr, code = _pipe(), _pipe(errors="backslashreplace"), 0
    thresholds, handler = gc.get_threshold(), signal.getsignal(signal.SIGTERM)
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        patch.chdir(folder)
        patch.setenv("COLUMNS", "80")
        patch.setattr(sys, "argv", ["apriori-sql", *arguments])
        patch.setattr(sys, "stdin", _pipe(input))
        patch.setattr(sys, "stdout", stdout)
        patch.setattr(sys, "stderr", stderr)
        # A user would see a warning, so a test of what is said must see it too.
        warnings.showwarning = lambda *about: stderr.write(warnings.formatwarning(*about[:4]))
        for unseen in (DeprecationWarning, PendingDeprecationWarning, ResourceWarning):
            warnings.simplefilter("ignore", unseen)
        try:
            main()
        except SystemExit as exit:
            code = exit.code or 0
        finally:
            gc.set_threshold(*thresholds)
            signal.signal(signal.SIGTERM, handler)
    return subprocess.CompletedProcess(arguments, code, _written(stdout), _written(stderr))


def _pipe(text="", errors="strict"):
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", errors, write_through=True)


def _written(pipe):
    pipe.seek(0)
    return pipe.read()
