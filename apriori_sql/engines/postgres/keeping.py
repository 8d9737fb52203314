"""Where no table can be created, a step's rows are kept as text, in settings of the transaction.

Otherwise each statement would have to repeat every step before it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from psycopg import errors

from ...errors import AprioriError
from ...statements import Column, Dialect, Select, Table, reference
from ..base import Engine

# How the server says that a value would be over 1 GB, or that it has no room.
_TOO_LARGE = (errors.ProgramLimitExceeded, errors.InternalError_, errors.OutOfMemory)
_COLLATED = ("text", "character", "bpchar", "name")


@dataclass(frozen=True)
class Kept:
    """A step with a setting for each column, which holds an array of its values."""

    step: Select
    columns: Sequence[Column]
    # The number of its first setting. Names outlast a transaction, so every run has the same.
    first: int

    @property
    def _settings(self) -> dict[str, Column]:
        return {f"'apriori_sql.c{n}'": column for n, column in enumerate(self.columns, self.first)}

    def writing(self, dialect: Dialect) -> Select:
        """Keeps the rows, and gives their number and the bytes that they take."""
        sizes = []
        for setting, column in self._settings.items():
            name = f"step.{dialect.quote(column.name)}"
            text = f"encode(varbit_send({name}), 'hex')" if _is_bitmap(column) else name
            array = f"CAST(coalesce(array_agg(CAST({text} AS text)), '{{}}') AS text)"
            sizes.append(f"octet_length(set_config({setting}, {array}, true))")
        size = "\n  + ".join(["CAST(0 AS bigint)", *sizes])
        sql = f"SELECT count(*) AS rows, {size} AS bytes\nFROM {reference(self.step)} AS step"
        return Select(sql)

    def reading(self, dialect: Dialect) -> Select:
        columns = []
        for setting, column in self._settings.items():
            # As a subquery, it is not read by the planner as well.
            text = f"unnest((SELECT CAST(current_setting({setting}) AS text[])))"
            if _is_bitmap(column):
                value = f"CAST('x' || substr({text}, 9) AS varbit)"
            else:
                value = f"CAST({text} AS {column.type})"
                value = dialect.exact(value) if column.type.startswith(_COLLATED) else value
            columns.append(f"{value} AS {dialect.quote(column.name)}")
        return Select("SELECT\n  " + ",\n  ".join(columns))

    def freeing(self) -> str:
        return "; ".join(f"SET LOCAL {setting[1:-1]} = ''" for setting in self._settings)


class Keeper:
    """Makes the engine's steps, which are common table expressions, read from settings."""

    def __init__(self, engine: Engine, most_bytes: int) -> None:
        self._engine, self._most_bytes = engine, most_bytes
        self._kept: dict[str, Kept] = {}
        self._bytes: dict[str, int] = {}
        self._settings = 0

    def keep(self, name: str) -> Table | None:
        """None if there is no room."""
        engine, step = self._engine, self._engine.work[name]
        kept = Kept(step, engine.columns(step), self._settings)
        self._settings += len(kept.columns)
        try:
            ((rows, self._bytes[name]),) = engine.fetch(kept.writing(engine.dialect))
        except AprioriError as error:
            if isinstance(error.__cause__, _TOO_LARGE):
                return None
            raise
        ran = engine.journal.statements[-1]
        ran.rows, ran.purpose = rows, f"{step.purpose}\nKept as {name}.".strip()
        # A script prints only its result.
        ran.replay = f"DECLARE keep CURSOR FOR\n{ran.sql};\nMOVE keep; CLOSE keep"
        self._kept[name], engine.work[name] = kept, kept.reading(engine.dialect)
        return Table(name, rows) if sum(self._bytes.values()) <= self._most_bytes else None

    def free(self, name: str) -> None:
        if self._bytes.pop(name, None) is not None:
            self._engine.execute(self._kept[name].freeing())

    def give_up(self) -> None:
        """Every step is computed anew. None may stay, since rows may then get other numbers."""
        for name, kept in self._kept.items():
            self.free(name)
            self._engine.work[name] = kept.step
        self._kept.clear()


def _is_bitmap(column: Column) -> bool:
    """Such a column has whole bytes, and is kept in a quarter of the characters."""
    return column.name == "bits" and column.type.strip('"').startswith("bit")
