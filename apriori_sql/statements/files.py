"""Finds the files of sql/."""

import re
from functools import cache
from pathlib import Path

PARAMETER = re.compile(r"(?<![:\w]):([a-z_]+)")

_PACKAGE = Path(__file__).parent.parent
# A wheel has sql/ inside the package; a checkout has it beside.
ROOT = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"


@cache
def read(name: str) -> tuple[str, str] | None:
    """A file's opening comment and its SQL, or None if there is no such file."""
    path = ROOT / f"{name}.sql"
    if not path.is_file():
        return None
    lines = path.read_text(encoding="utf-8").splitlines()
    start = next(i for i, line in enumerate(lines) if not line.startswith("--"))
    return "\n".join(line[3:] for line in lines[:start]), "\n".join(lines[start:])
