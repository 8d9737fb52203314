"""Rules read back from everything that we write, and the commands that apply them."""

import csv
import json
import math
import uuid
from datetime import date
from decimal import Decimal

import pytest
from databases import ROOT

import apriori_sql
from apriori_sql import evaluate, recommend

ORDERS = (ROOT / "examples" / "orders.csv", "--tid", "order_id", "--item", "product")
TYPES = {
    "text": ["007", "7", 'a, "b" \\', " [牛奶 ", ""],
    "numerals": ["1", "22", "333"],
    "text like dates": ["01-02-2026", "02-02-2026", "03-02-2026"],
    "integers": [-1, 70000, 9000000000],
    "dates": [date(2026, 1, day) for day in (1, 2, 3)],
    "decimals": [Decimal("1.50"), Decimal("2.00"), Decimal("10.25")],
    "uuids": [uuid.UUID(int=n) for n in (1, 2, 3)],
}


def baskets_of(items):
    return [items, items, items[:1], items[:2], items[1:]]


def test_no_rules_in_json_and_rules_printed_by_python(tmp_path):
    (tmp_path / "none.json").write_text("[]")
    with recommend(rules=tmp_path / "none.json", basket="a") as rows:
        assert (list(rows), rows.notices[0]) == ([], "There are no rules to apply.")
    (tmp_path / "printed.csv").write_text("antecedent,consequent,confidence\n['a'],['b'],1\n")
    with pytest.raises(apriori_sql.InputError, match="as Python prints them"):
        recommend(rules=tmp_path / "printed.csv", basket="a")


def without_originals(rows):
    return [{k: v for k, v in row.items() if not k.startswith("original_")} for row in rows]


@pytest.mark.parametrize("items", TYPES.values(), ids=TYPES)
@pytest.mark.slow
def test_every_format_keeps_the_items_types(db, tmp_path, items):
    table = db.baskets(baskets_of(items))
    with apriori_sql.mine(db.connection, table=table, min_count=2, max_length=3) as result:
        rules = result.rules()
        expected = list(rules)
        for ending in ("csv", "json", "jsonl", "parquet", "xlsx"):
            rules.save(tmp_path / f"rules.{ending}")
    assert type(expected[0]["antecedent"][0]) is type(items[0])
    for path in tmp_path.iterdir():
        with evaluate(db.connection, table=table, rules=path) as rows:
            again = list(rows)
        assert without_originals(again) == expected, path.name
        assert [r["original_lift"] for r in again] == pytest.approx([r["lift"] for r in again])


def test_rules_from_rows_and_frames(db):
    baskets = baskets_of([1, 2, 3])
    table = db.baskets(baskets)
    with apriori_sql.mine(baskets, min_count=2) as result:
        rules = result.rules()
        for given in (rules, rules.to_pandas(), rules.to_polars(), rules.to_arrow()):
            with evaluate(db.connection, table=table, rules=given) as rows:
                assert without_originals(rows) == list(rules)


@pytest.mark.parametrize("ending", ["csv", "json", "parquet", "xlsx"])
def test_segments_and_infinity_come_back(duck, tmp_path, ending):
    days = {date(2026, 1, 1): ["ab", "ab", "b", "ac", "c"], None: ["ac", "ac", "ab", "bc", "d"]}
    days[date(2026, 1, 2)] = ["ab", "ab", "b", "b", "d"]
    lines = [(t, i, day) for day, held in days.items() for t, b in enumerate(held) for i in b]
    source = {"table": duck.table(lines, ("tid", "item", "day")), "by": "day"}
    path = tmp_path / f"rules.{ending}"
    with apriori_sql.mine(duck.connection, min_count=2, **source) as result:
        result.rules().save(path)
        expected = list(result.rules())
    with evaluate(duck.connection, rules=path, **source) as rows:
        assert without_originals(rows) == expected
    with recommend(rules=path, basket="a", filter="conviction > 1e300") as rows:
        assert [(str(row["day"])[:10], row["item"]) for row in rows] == [("2026-01-02", "b")]


def test_an_undefined_measure_is_not_read_as_infinity(tmp_path):
    path = tmp_path / "recounted.json"
    with apriori_sql.mine([list("abc")] * 2, min_count=2) as result:
        rules = result.rules()
        with evaluate([["a", "b"], ["x"]], rules=rules) as rows:
            rows.save(path)
    with recommend(rules=path, basket="a", sort="conviction") as rows:
        assert [(row["item"], row["conviction"]) for row in rows] == [("b", math.inf), ("c", None)]


def test_the_commands(cli, tmp_path):
    cli("rules", *ORDERS, "--min-support", "3%", "-o", "rules.csv")
    with (tmp_path / "rules.csv").open() as file:
        mined = list(csv.DictReader(file))

    done = cli("evaluate", *ORDERS, "--rules", "rules.csv", "--save-sql", "run.sql")
    assert without_originals(csv.DictReader(done.stdout.splitlines())) == mined
    assert "prefix tree" in (tmp_path / "run.sql").read_text()

    best = max(
        (rule for rule in mined if rule["antecedent"] == '["pasta"]'),
        key=lambda rule: float(rule["confidence"]),
    )
    done = cli("recommend", "--rules", "rules.csv", "--basket", "pasta", "--format", "json")
    first = json.loads(done.stdout)[0]
    assert [first["item"]] == json.loads(best["consequent"])

    done = cli("baskets", *ORDERS, "--antecedent", "pasta", "--consequent", first["item"])
    assert len(done.stdout.splitlines()) - 1 == int(best["count"])

    done = cli("recommend", *ORDERS, "--rules", "rules.csv", "-o", "rules.csv", code=2)
    assert "is an input" in done.stderr
