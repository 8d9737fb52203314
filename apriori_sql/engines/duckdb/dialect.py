"""DuckDB's SQL, which the files of sql/ are written in."""

from ...statements import Dialect, Traits

# A GROUP BY on a key of at most this many bits, such as an item, counts in an array.
KEY_BITS = 17
SETTINGS = {"preserve_insertion_order": "false", "perfect_ht_threshold": str(KEY_BITS)}


class DuckDBDialect(Dialect):
    name = "duckdb"
    traits = Traits(
        bit_widths=(256, 4096), row_cost=30, word_cost=12, row_id="rowid", threaded=True
    )

    def creation(self, name: str, sql: str) -> list[str]:
        return [f"CREATE OR REPLACE TEMP TABLE {name} AS\n{sql}"]

    def frame(self, tables: list[str]) -> tuple[list[str], list[str]]:
        return [f"SET SESSION {name} = {value}" for name, value in SETTINGS.items()], []
