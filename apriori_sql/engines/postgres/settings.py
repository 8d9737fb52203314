"""The settings of a run. Each is local to its transaction, and open to any role."""

import re
from collections.abc import Mapping

from ...errors import InputError
from ...options import Execution

# Every join here is between large sets, where one low estimate would make a nested loop endless.
PLANNING = {
    "work_mem": "256MB",
    "enable_nestloop": "off",
    "enable_mergejoin": "off",
    "jit": "off",
    "default_statistics_target": "10",
}
# How values travel to the driver. None changes what a statement means.
TRANSPORT = {
    "client_encoding": "UTF8",
    "DateStyle": "ISO",
    "IntervalStyle": "postgres",
    "extra_float_digits": "3",
    "bytea_output": "hex",
    "cursor_tuple_fraction": "1",
}
# Stops the statement of a client that was killed. Some platforms refuse it.
WATCHFUL = {"client_connection_check_interval": "500ms"}

TEMP_BUFFERS_KB = 256 * 1024
# A statement has a few hash tables and sorts at once, each of up to twice work_mem.
_SHARES = 8


def planning(options: Execution, inline: bool = False, processes: int = 1) -> dict[str, str]:
    settings = PLANNING.copy()
    if options.threads:
        settings["max_parallel_workers_per_gather"] = str(min(options.threads - 1, 1024))
    if options.memory_limit or inline:
        # As one statement, all steps hold their memory at once.
        shares = _SHARES * (8 if inline else 1) * (options.threads or processes)
        share = _kilobytes(options.memory_limit or "2GB") // shares
        settings["work_mem"] = f"{max(share, 64)}kB"
    return settings


def join_rows(settings: Mapping[str, str]) -> int:
    """How many lines a process can join in its memory. An item's must also fit one array."""
    return min(max(_kilobytes(settings["work_mem"]) * 32, 1_000_000), 32_000_000)


def kept_bytes(options: Execution) -> int:
    """The most text that is kept in the server's memory, where no table can be created."""
    return _kilobytes(options.memory_limit or "2GB") * 1024 // 4


def temp_buffers(options: Execution) -> str:
    """The cache for temporary tables. A session can set it only before it has used one."""
    limit = _kilobytes(options.memory_limit) // 4 if options.memory_limit else TEMP_BUFFERS_KB
    return f"{max(limit, 800)}kB"


def set_local(settings: Mapping[str, str]) -> list[str]:
    return [f"SET LOCAL {name} = '{value}'" for name, value in settings.items()]


def _kilobytes(size: str) -> int:
    number, unit = re.findall(r"([\d.]+) ?(\w)", size)[0]
    kilobytes = int(float(number) * 1024 ** "KMGT".index(unit.upper()))
    if kilobytes >= 2**31:
        raise InputError(f"--memory-limit {size}: on PostgreSQL it must be under 2TB.")
    return kilobytes
