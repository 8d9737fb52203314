"""Public data sets mine as they come, and give the counts of an independent miner."""

from collections import Counter

import pytest
from databases import shared
from reading import lines_of

import apriori_sql

RETAIL = {"tid": "InvoiceNo", "item": "StockCode"}
MEMBERS = {"tid": ["Member_number", "Date"], "item": "itemDescription"}
FRANCE = "Quantity > 0 AND Country = 'France'"

# File, options, support, baskets, itemsets, rules with one consequent item.
EXPECTED = [
    ("files/groceries.csv", {}, "0.1%", 9835, 13492, 5668),
    ("files/GoodsOrder.csv", {}, "1%", 9835, 333, 15),
    ("files/store_data.csv", {}, "1%", 7501, 257, 2),
    ("files/Groceries_dataset.csv", MEMBERS, "1%", 14963, 69, 0),
    ("files/BreadBasket_DMS.csv", {"tid": "Transaction"}, "1%", 9531, 63, 12),
    ("files/basket_analysis.csv", {}, "10%", 999, 169, 97),
    ("files/Cosmetics.csv.gz", {}, "10%", 1000, 102, 124),
    ("files/online_retail.parquet", {**RETAIL, "where": "Quantity > 0"}, "1%", 20728, 1840, 775),
    ("files/online_retail.parquet", {**RETAIL, "where": FRANCE}, "5%", 392, 203, 168),
    ("files/fruithut_original.txt.gz", {}, "0.1%", 181970, 2763, 199),
    ("fimi/chess.dat.gz", {}, "80%", 3196, 8227, 44637),
    ("fimi/mushroom.dat.gz", {}, "20%", 8124, 53583, 377677),
    ("fimi/connect.dat.gz", {}, "95%", 67557, 2201, 10106),
    ("fimi/retail.dat.gz", {}, "0.1%", 88162, 7589, 5731),
    ("fimi/T10I4D100K.dat.gz", {}, "0.5%", 100000, 1073, 607),
    ("fimi/fruithut.dat.gz", {}, "0.1%", 181970, 2763, 199),
]


@pytest.mark.parametrize(("name", "options", "support", "baskets", "itemsets", "rules"), EXPECTED)
def test_counts(name, options, support, baskets, itemsets, rules):
    with apriori_sql.mine(shared(f"data/{name}"), min_support=support, **options) as result:
        assert result.baskets == baskets
        assert len(result.itemsets()) == itemsets
        assert len(result.rules(max_consequent=1)) == rules


def item_counts(name, **options):
    return Counter(item for *_, item in set(lines_of(shared(f"data/files/{name}"), **options)))


def test_a_basket_in_one_quoted_cell():
    counts = item_counts("GroceryStoreDataSet.csv")
    assert (len(counts), counts["BREAD"], counts["MILK"]) == (11, 13, 5)


def test_workbook():
    import openpyxl

    path = shared("data/files/data_transaksi.xlsx")
    _, *rows = openpyxl.load_workbook(path).active.iter_rows(values_only=True)
    found = lines_of(path, tid="kode_transaksi", item="nama_produk")
    assert {(str(tid), item) for tid, item in found} == {(str(r[0]), r[3].strip()) for r in rows}


def test_weka_supermarket():
    counts = item_counts("supermarket.arff.gz")
    assert counts["bread and cake"] == 3330
    assert (counts["total=low"], counts["total=high"]) == (2948, 1679)


def test_adult():
    counts = item_counts("adult.data.gz", layout="categorical")
    assert (counts["10=Male"], counts["15=>50K"], counts["11=0"]) == (21790, 7841, 29849)
    ages = [count for item, count in counts.items() if item.startswith("1=")]
    assert (len(ages), sum(ages)) == (4, 32561)
    assert not [item for item in counts if item.endswith("=?")]


def test_gbk_taxonomy():
    path, types = shared("data/files/GoodsOrder.csv"), shared("data/files/GoodsTypes.csv")
    with apriori_sql.mine(path, taxonomy=types, min_support="20%", max_length=1) as result:
        counts = {row["items"][0]: row["count"] for row in result.itemsets()}
    assert counts["全脂牛奶"] == 2513
    assert counts["非酒精饮料"] > 2513


def test_spmf_names_with_a_taxonomy_of_ids():
    path = shared("data/files/fruithut_original.txt.gz")
    taxonomy = shared("data/files/fruithut_taxonomy.txt")
    with apriori_sql.mine(path, taxonomy=taxonomy, min_support="10%", max_length=1) as result:
        assert {"Field Tomatoes", "110"} <= {row["items"][0] for row in result.itemsets()}
