"""The data that the benchmark mines: FIMI files, DuckDB files, and generated tables."""

from dataclasses import dataclass, field
from pathlib import Path

import duckdb


@dataclass(frozen=True)
class Workload:
    data: str
    support: str
    contenders: tuple[str, ...]
    engine: str = "duckdb"
    job: str = "rules"
    options: dict = field(default_factory=dict)

    @property
    def title(self):
        options = "".join(f" {name}={value}" for name, value in self.options.items())
        return f"{self.data} {self.support} {self.job}{options}"


def _random(*seeds):
    """A repeatable number from 0 to 1."""
    return f"(hash(hash({', '.join(seeds)}) // 7) % 1000000007 + 0.5) / 1000000007"


def _zipf(items, *seeds):
    return f"floor(8 * pow({items} / 8 + 1, {_random(*seeds)}) - 8)::INTEGER"


def shop(baskets, items=50_000, loose=7):
    """Items of Zipf popularity, and one of 4,000 bundles in each basket."""
    return f"""
        SELECT DISTINCT tid::INTEGER AS tid, item FROM (
          SELECT tid, {_zipf(items, "tid", "line", "1")} AS item
          FROM (
            SELECT range AS tid, unnest(range(1 - ({loose} * ln({_random("range")}))::INT)) AS line
            FROM range({baskets})
          )
          UNION ALL
          SELECT tid, {_zipf(items, "bundle", "line", "2")}
          FROM (SELECT range AS tid, {_zipf(4000, "range", "3")} AS bundle FROM range({baskets})),
            range(6) AS lines (line)
          WHERE line < 2 + hash(bundle) % 4 AND {_random("tid", "line", "4")} < 0.8
        )"""


_MEDIUM = shop(400_000)
GENERATED = {
    "generated": f"{_MEDIUM} ORDER BY tid",
    "shuffled": f"FROM ({_MEDIUM}) ORDER BY hash(tid, item)",
    "repeats": f"SELECT tid, item FROM ({_MEDIUM}), range(3) "
    "WHERE range = 0 OR hash(tid, item, range) % 4 = 0 ORDER BY tid",
    "text-keys": "SELECT md5(tid::TEXT)::UUID AS tid, 'product number ' || item AS item "
    f"FROM ({_MEDIUM} ORDER BY tid)",
    "clicks": f"{shop(400_000, 40_000, 4)} UNION SELECT 400000 + range % 20, "
    f"{_zipf(40_000, 'range', '5')} FROM range(150000) ORDER BY tid",
    "users": f"SELECT DISTINCT range % 400 AS tid, {_zipf(30_000, 'range', '6')} AS item "
    "FROM range(1200000) WHERE item > 500 ORDER BY tid",
    "shop400k": f"{_MEDIUM} ORDER BY tid",
    "shop": f"{shop(3_200_000)} ORDER BY tid",
    "shop-10x": f"{shop(32_000_000)} ORDER BY tid",
}

PEERS = ("fpgrowth", "eclat", "rusket")
FAST = ("ours", "release", *PEERS)
SLOW = ("mlxtend", "efficient-apriori", "k-way")
REAL = {
    "retail": "0.05%",
    "fruithut": "0.05%",
    "T10I4D100K": "0.1%",
    "chess": "60%",
    "connect": "85%",
    "mushroom": "10%",
}
UNSEEN = {
    "generated": "0.1%",
    "shuffled": "0.1%",
    "repeats": "0.1%",
    "text-keys": "0.1%",
    "clicks": "0.1%",
    "users": "18%",
}
SMALL_SHOP = [("shop400k", "0.05%"), ("shop400k", "0.5%")]
SERVER = ("ours", "release", "temporary")
K_WAY_ENDS = ("retail", "fruithut")
_KINDS = [{}, {"kind": "closed"}, {"kind": "maximal"}]

SUITES = {
    "real": [Workload(*case, FAST + SLOW) for case in REAL.items()],
    "itemsets": [Workload(*case, FAST, job="itemsets") for case in REAL.items()],
    "shapes": [Workload(*case, (*FAST, "dense", "sparse")) for case in UNSEEN.items()],
    "shop": [
        Workload("shop", "0.05%", FAST),
        Workload("shop", "0.5%", FAST),
        Workload("shop", "0.05%", ("ours",), options={"memory_limit": "500MB"}),
    ],
    "scale": [
        Workload(data, "0.05%", ("ours",), options={"memory_limit": "1GB"})
        for data in ("shop", "shop-10x")
    ],
    "kinds": [
        Workload("mushroom", "5%", FAST[:4], job="itemsets", options=kind) for kind in _KINDS
    ],
    "selection": [
        Workload("shop", "0.05%", ("ours", "one-product")),
        Workload("shop", "top", ("ours", "told"), job="itemsets", options={"top": 1000}),
        Workload("shop", "top", ("ours", "told"), options={"top": 100}),
        Workload("retail", "top", ("ours", "told"), options={"top": 1000}),
        Workload("mushroom", "top", ("ours", "told"), job="itemsets", options={"top": 10_000}),
    ],
    "segments": [Workload("generated", "1%", ("ours", "segments", "value", "taxonomy"))],
    "postgres": [
        *(
            Workload(data, support, (*SERVER, *["k-way"] * (data in K_WAY_ENDS)), "postgres")
            for data, support in REAL.items()
        ),
        *(Workload(*case, (*SERVER, "one-process"), "postgres") for case in SMALL_SHOP),
    ],
    "postgres-shapes": [
        Workload(*case, ("ours", "release"), "postgres") for case in UNSEEN.items()
    ],
    "read-only": [
        Workload(*case, ("to-file", "read-only"), "postgres")
        for case in (*REAL.items(), *SMALL_SHOP)
    ],
    "postgres-shop": [Workload("shop", "0.05%", ("ours",), "postgres")],
    "pull": [Workload("shop", "0.05%", ("pull", "fpgrowth"), "postgres")],
}


def prepared(name, folder, scratch):
    """A DuckDB file with the table transactions(tid, item), or None if the data is missing."""
    found = sorted(Path(folder).rglob(f"{name}.*")) if folder else []
    if ready := [path for path in found if path.suffix == ".duckdb"]:
        return ready[0]
    path = Path(scratch) / f"{name}.duckdb"
    if path.exists():
        return path
    if files := [file for file in found if ".dat" in file.suffixes]:
        import apriori_sql

        apriori_sql.load(files[0], path, into="transactions")
    elif name in GENERATED:
        with duckdb.connect(path) as connection:
            connection.execute(f"CREATE TABLE transactions AS {GENERATED[name]}")
    else:
        return None
    return path
