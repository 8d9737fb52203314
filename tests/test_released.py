"""Rule files and tables that a release wrote open whole, with the values of the oracle."""

import math
import shutil
import subprocess
from collections import defaultdict

import duckdb
import oracle
import pytest
from databases import DuckDatabase
from released.cases import CASES, COLUMNS, FOLDER, FORMATS, MIN_CONFIDENCE, MIN_COUNT
from servers import program

from apriori_sql import evaluate, recommend

# The stored column that ranks recommendations, and so must come back with them.
SORTS = {"awkward": "conviction", "valued": "consequent_value", "segmented": "count"}


def baskets_of(case):
    """{segment: {tid: {item as the rules have it: amount}}}"""
    segments = defaultdict(lambda: defaultdict(dict))
    for shop, tid, item, name, amount in case.lines():
        segment = shop if "by" in case.reading else None
        segments[segment][tid][name if "labels" in case.reading else item] = amount
    return segments


def rules_of(baskets):
    """{(antecedent, consequent): measures}"""
    frequent, n, found = oracle.itemsets(baskets, MIN_COUNT), len(baskets), {}
    for (left, right), (both, a, c) in oracle.rules(frequent, MIN_CONFIDENCE).items():
        holding = [basket for basket in baskets if left | right <= basket.keys()]
        found[left, right] = {
            "count": both,
            "support": both / n,
            "confidence": both / a,
            "lift": both * n / (a * c),
            "conviction": (1 - c / n) / (1 - both / a) if both < a else math.inf,
            "consequent_value": float(sum(basket[item] for basket in holding for item in right)),
        }
    return found


def check_evaluate(connection, case, **options):
    expected = {
        (segment, *rule): pytest.approx([m["count"], m["support"], m["confidence"], m["lift"]])
        for segment, baskets in baskets_of(case).items()
        for rule, m in rules_of(baskets.values()).items()
    }
    numbers = ["count", "original_support", "original_confidence", "original_lift"]
    with evaluate(connection, **options) as rows:
        found = {
            (row.get("shop"), frozenset(row["antecedent"]), frozenset(row["consequent"])): [
                row[name] for name in numbers
            ]
            for row in rows
        }
        assert found == expected and len(rows) == len(expected) > 10
        assert not rows.notices


def check_recommend(connection, case, sort, **options):
    expected = {}
    for baskets in baskets_of(case).values():
        for (left, right), measures in rules_of(baskets.values()).items():
            for tid, basket in baskets.items():
                for item in right - basket.keys() if left <= basket.keys() else ():
                    expected[tid, item] = max(measures[sort], expected.get((tid, item), 0))
    with recommend(connection, sort=sort, **options) as rows:
        found = {(row["tid"], row["item"]): float(row[sort]) for row in rows}
    assert expected and found == pytest.approx(expected)


def check(db, name, rules):
    case = CASES[name]
    source = {"table": db.table(case.lines(), COLUMNS), "tid": "tid", "item": "item"}
    options = {"rules": rules, **source, **case.reading}
    check_evaluate(db.connection, case, **options)
    check_recommend(db.connection, case, SORTS.get(name, "lift"), **options)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", CASES)
@pytest.mark.slow
def test_files(duck, name, format):
    check(duck, name, FOLDER / f"{name}.{format}")


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", CASES)
def test_files_in_postgres(postgres, name, format):
    check(postgres, name, FOLDER / f"{name}.{format}")


@pytest.mark.parametrize("name", CASES)
def test_duckdb_tables(tmp_path, name):
    with duckdb.connect(shutil.copy(FOLDER / "tables.duckdb", tmp_path)) as connection:
        check(DuckDatabase(connection), name, name)


@pytest.mark.parametrize("name", CASES)
def test_postgres_tables(postgres, postgres_url, name):
    restore = [program("psql"), "-X", "-v", "ON_ERROR_STOP=1", "-f", FOLDER / "postgres.sql"]
    subprocess.run([*restore, postgres_url], check=True)
    check(postgres, name, name)
