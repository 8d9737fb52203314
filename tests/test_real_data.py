"""Public data sets, against the counts of an independent miner and the output of R's arules."""

import csv
import gzip
import json

import pytest
from databases import shared

import apriori_sql

KINDS = ("all", "closed", "maximal", "generators")


def groceries():
    with shared("data/files/groceries.csv").open(newline="") as file:
        return [[cell.strip() for cell in row] for row in csv.reader(file)]


def fimi(name):
    with gzip.open(shared(f"data/fimi/{name}.dat.gz"), "rt") as file:
        return [[int(item) for item in line.split()] for line in file]


@pytest.mark.parametrize(
    ("name", "support", "baskets", "itemsets", "rules"),
    [
        ("chess", "80%", 3196, [8227, 5083, 226, 5083], 44637),
        ("mushroom", "20%", 8124, [53583, 1197, 158, 1738], 377677),
        ("connect", "95%", 67557, [2201, 811, 99, 811], 10106),
        ("retail", "0.1%", 88162, [7589, 7572, 3452, 7572], 5731),
        ("T10I4D100K", "0.5%", 100000, [1073, 1073, 585, 1073], 607),
        ("fruithut", "0.1%", 181970, [2763, 2763, 1998, 2763], 199),
    ],
)
def test_fimi(db, name, support, baskets, itemsets, rules):
    table = db.baskets(fimi(name))
    with apriori_sql.mine(db.connection, table=table, min_support=support) as result:
        assert result.baskets == baskets
        assert [len(result.itemsets(kind=kind)) for kind in KINDS] == itemsets
        assert len(result.rules(max_consequent=1)) == rules
    # The condensed kinds again, from the generators alone.
    with apriori_sql.mine(db.connection, table=table, min_support=support, kind="closed") as result:
        assert [len(result.itemsets(kind=kind)) for kind in KINDS[1:]] == itemsets[1:]


def test_groceries(db, counting):
    with db.mine(groceries(), min_support="0.1%", counting=counting) as result:
        assert [len(result.itemsets(kind=kind)) for kind in KINDS] == [13492, 13464, 7794, 13464]
        for confidence, single, redundant, every in [(0.5, 5668, 572, 5829), (0.8, 410, 18, 413)]:
            options = {"min_confidence": confidence, "max_consequent": 1}
            assert len(result.rules(**options)) == single
            assert len(result.rules(**options, non_redundant=True)) == single - redundant
            assert len(result.rules(min_confidence=confidence)) == every


def test_every_column_of_arules(db, counting):
    with shared("expected/groceries-arules.csv").open(newline="") as file:
        expected = {
            tuple(
                tuple(sorted(json.loads(row.pop(side)))) for side in ("antecedent", "consequent")
            ): row
            for row in csv.DictReader(file)
        }
    options = {"min_support": 0.006, "min_confidence": 0.25, "max_consequent": 1}
    with db.mine(groceries(), counting=counting, **options) as result:
        found, kept = (
            {(tuple(row["antecedent"]), tuple(row["consequent"])): row for row in rows}
            for rows in (result.rules(measure="all"), result.rules(non_redundant=True))
        )
    assert len(expected) == 463 and found.keys() == expected.keys()
    for rule, row in expected.items():
        assert (row.pop("redundant") == "TRUE") == (rule not in kept)
        for name, value in row.items():
            assert found[rule][name] == pytest.approx(float(value), rel=1e-7, abs=0), (rule, name)


def test_a_segment_equals_its_own_run(duck):
    path = shared("data/files/online_retail.parquet")
    duck.query(f"CREATE TABLE retail AS FROM '{path}' WHERE Quantity > 0")
    options = {"tid": "InvoiceNo", "item": "StockCode", "min_support": "5%"}
    with apriori_sql.mine(duck.connection, where="Country = 'France'", **options) as result:
        assert [len(result.itemsets(kind=kind)) for kind in KINDS] == [203, 200, 86, 200]
        alone = list(result.rules())
    with apriori_sql.mine(duck.connection, by="Country", min_count=10, **options) as result:
        together = [row for row in result.rules() if row.pop("Country") == "France"]
    assert len(alone) == 213 and together == alone
