"""Puts rows in a user's table. One that is replaced stays the same table, in the same place."""

from dataclasses import dataclass
from typing import Any

from ...errors import InputError, listing
from ...statements import Select
from ..base import WORK_PREFIX, Engine

# A table of such files is emptied before it is overwritten. Other formats have transactions.
_PLAIN_FILES = ("parquet", "orc", "avro", "json", "csv", "text", "hive")
# Where the table's files belong, while it is pointed at others.
_HOME = "apriori_sql.location"


@dataclass
class Target:
    engine: Engine
    session: Any
    name: str
    draft: str

    def create(self, rows: Select, comment: str | None) -> None:
        note = "" if comment is None else f" COMMENT {_quoted(comment)}"
        self.engine.execute(f"CREATE TABLE {self.name}{note} AS\n{rows.sql}", rows.purpose)

    def replace(self, rows: Select, comment: str | None) -> None:
        execute, facts = self.engine.execute, self._facts(self.name)
        if "# Partition Information" in facts:
            raise InputError(f"{self.name} is partitioned, so it stays. Choose another name.")
        added = self._added(rows)
        if facts.get("Provider", "").lower() in _PLAIN_FILES:
            self._swap(rows, added, facts["Location"])
        else:
            self._add(self.name, added)
            execute(f"INSERT OVERWRITE {self.name} BY NAME\n{rows.sql}", rows.purpose)
        if comment is not None:
            execute(f"COMMENT ON TABLE {self.name} IS {_quoted(comment)}")

    def _swap(self, rows: Select, added: list[str], location: str) -> None:
        """The table shows the draft's folder while its own is rewritten, so it is always whole.

        The two never point at one folder, so that the draft can be dropped at any moment.
        """
        execute, table, draft = self.engine.execute, self.name, self.draft
        properties = dict(self.session.sql(f"SHOW TBLPROPERTIES {table}").collect())
        execute(f"CREATE TABLE {draft} LIKE {table}")
        self._add(draft, added)
        execute(f"INSERT INTO {draft} BY NAME\n{rows.sql}", rows.purpose)
        # A run that was stopped may have left the table at its draft's folder.
        astray = location.rpartition("/")[2].startswith(WORK_PREFIX)
        home = properties.get(_HOME, location) if astray else location
        aside = self._facts(draft)["Location"]
        execute(f"ALTER TABLE {table} SET TBLPROPERTIES ('{_HOME}' = {_quoted(home)})")
        self._add(table, added)
        self._point(table, aside, draft_at=home, meanwhile=f"{aside}_none")
        execute(f"INSERT OVERWRITE {draft} SELECT * FROM {table}")
        self._point(table, home, draft_at=aside, meanwhile=f"{aside}_none")
        execute(f"ALTER TABLE {table} UNSET TBLPROPERTIES ('{_HOME}')")
        execute(f"DROP TABLE {draft}")
        if location != home:
            # Only dropping a table removes a folder.
            execute(f"CREATE TABLE {draft} LIKE {table}")
            execute(f"ALTER TABLE {draft} SET LOCATION {_quoted(location)}")
            execute(f"DROP TABLE {draft}")

    def _point(self, table: str, folder: str, draft_at: str, meanwhile: str) -> None:
        for name, place in ((self.draft, meanwhile), (table, folder), (self.draft, draft_at)):
            self.engine.execute(f"ALTER TABLE {name} SET LOCATION {_quoted(place)}")

    def _added(self, rows: Select) -> list[str]:
        """The new columns. No other change of them can be made without a moment of no table."""
        old, new = dict(self.session.table(self.name).dtypes), self.session.sql(rows.sql).dtypes
        if lost := [name for name, type in old.items() if (name, type) not in new]:
            raise InputError(
                f"{self.name} is as it was: the new rows lack its columns {listing(lost)}, or "
                "have them in another type. Drop the table, or choose another name."
            )
        return [
            f"{self.engine.dialect.quote(name)} {type}" for name, type in new if name not in old
        ]

    def _add(self, table: str, columns: list[str]) -> None:
        if columns:
            self.engine.execute(f"ALTER TABLE {table} ADD COLUMNS ({', '.join(columns)})")

    def _facts(self, table: str) -> dict[str, str]:
        """The facts come after the columns, and so win over a column of the same name."""
        rows = self.session.sql(f"DESCRIBE EXTENDED {table}").collect()
        return {fact: value for fact, value, _ in rows}


def _quoted(text: str) -> str:
    """For where no expression may stand. Spark fills in ${variables} even between quotes."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\{") + "'"
