"""Steps in several processes, which can read unlogged tables but no temporary ones.

The planner shares out a join by itself, but not a GROUP BY over `unnest`. Such a step comes in
parts, and the planner is brought to give each part to one process, as a Parallel Append.
"""

from ...statements import Select
from .session import Session

# Work tables are small for the work that is done on each row, and the planner cannot know.
SHARED_SCANS = {"min_parallel_table_scan_size": "64kB"}
COSTS = {"parallel_setup_cost": "300", "parallel_tuple_cost": "0.01"}
# A part that shared its own scans could not run beside the others.
WHOLE_SCANS = {"min_parallel_table_scan_size": "4TB"}
ASKING = Select(
    "SELECT false AS wanted",
    "The planner gives n parts log2(n) workers, or as many as a table beside them asks for.",
)
# Fewer rows are not worth starting a process for.
ROWS_A_PROCESS = 50_000


def allowed(session: Session, threads: int | None) -> tuple[int, dict[str, str]]:
    """How many workers a step may have, and the settings that it takes."""
    ((per_step, in_all),) = session.ask(
        "SELECT CAST(current_setting('max_parallel_workers_per_gather') AS integer),"
        " CAST(current_setting('max_parallel_workers') AS integer)"
    )
    settings = SHARED_SCANS | COSTS
    if threads and per_step > in_all:
        return per_step, settings | {"max_parallel_workers": str(per_step)}
    return min(per_step, in_all), settings


def planned_for(parts: int) -> int:
    """The workers that the planner gives to this many parts, unless a table asks for more."""
    return parts.bit_length()


def asking(table: str, workers: int) -> str:
    """The statement that makes a table ask for workers."""
    return f"ALTER TABLE {table} SET (parallel_workers = {workers})"


def beside(parts: Select, table: str, columns: int) -> Select:
    """The parts, and one more of no rows that reads such a table."""
    empty = f"SELECT {', '.join(['NULL'] * columns)} FROM {table} WHERE wanted"
    return Select(f"{parts.text}\nUNION ALL {empty}", parts.purpose)
