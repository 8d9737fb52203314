"""DuckDB's SQL, which the files of sql/ are written in."""

from ...statements import Dialect, Traits

# A GROUP BY on a key of at most this many bits indexes an array, on one thread at the end.
KEY_BITS = 12
SETTINGS = {"preserve_insertion_order": "false", "perfect_ht_threshold": str(KEY_BITS)}
# A table under 122,880 rows is scanned by one thread, unless this pragma splits it.
_SPREAD, _UNSPREAD = "PRAGMA verify_parallelism", "PRAGMA disable_verify_parallelism"


class DuckDBDialect(Dialect):
    name = "duckdb"
    traits = Traits(bit_widths=(256, 2048), row_cost=30, word_cost=12, row_id="rowid")

    def creation(self, name: str, sql: str) -> list[str]:
        return [f"CREATE OR REPLACE TEMP TABLE {name} AS\n{sql}"]

    def tuning(self, key_bits: int, fans_out: bool) -> tuple[list[str], list[str]]:
        threshold = "SET SESSION perfect_ht_threshold = "
        pairs = [(f"{threshold}{key_bits}", f"{threshold}{KEY_BITS}")] * bool(key_bits)
        pairs += [(_SPREAD, _UNSPREAD)] * fans_out
        return [before for before, _ in pairs], [after for _, after in pairs]

    def frame(self, tables: list[str]) -> tuple[list[str], list[str]]:
        return [f"SET SESSION {name} = {value}" for name, value in SETTINGS.items()], []
