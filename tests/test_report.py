"""What the database puts on the page, and the same charts from Python."""

import html
import random
import re
import subprocess
import sys
from collections import Counter
from itertools import combinations, permutations

import pytest
from databases import ROOT
from pages import ANALYSES, brands, data_of, findings_of, text_of

import apriori_sql
from apriori_sql.output.report import page
from apriori_sql.output.text import named

BASKETS = [["bread", "butter"]] * 3 + [["bread"], ["tea", "butter"]] + [["tea"]] * 5


def shop(seed):
    """Lines of (tid, item, store, price). One store has no name."""
    chance = random.Random(seed)
    return [
        (tid, item, ["north", "south", None][tid % 3], item + 1)
        for tid in range(90)
        for item in range(7)
        if chance.random() < 0.75 - item / 14
    ]


def store_of(value):
    return "NULL" if value is None else value


def key(row):
    sides = [row[side] for side in ("items", "antecedent", "consequent") if side in row]
    return store_of(row["store"]), *(tuple(map(str, side)) for side in sides)


def keys_on(data):
    return [(row["segment"], *map(tuple, row["sides"])) for row in data["rows"]]


@pytest.mark.parametrize("kind", ["rules", "itemsets"])
def test_the_page_holds_the_rows_and_true_frequencies(db, kind, tmp_path):
    lines = shop(1)
    names = {item: f"name {item}" for item in range(7)}
    with apriori_sql.mine(
        db.connection,
        table=db.table(lines, ("tid", "item", "store", "price")),
        labels=db.table(names.items(), ("item", "name")),
        by="store",
        value="price",
        min_count=7,
    ) as result:
        rows = getattr(result, kind)()
        rows.save(tmp_path / "r.html")
        expected = {key(row): row for row in rows}
    data = data_of(tmp_path / "r.html")
    assert sorted(keys_on(data)) == sorted(expected) and len(expected) == data["total"] > 30
    for shown, row in zip(data["rows"], map(expected.get, keys_on(data)), strict=True):
        values = [float(row[figure["key"]]) for figure in data["figures"]]
        assert list(map(float, shown["values"])) == pytest.approx(values)

    counts = Counter((store_of(store), names[item]) for _, item, store, _ in lines)
    bars = {(found["segment"], found["item"]): found["count"] for found in data["frequencies"]}
    assert bars == {item: count for item, count in counts.items() if count >= 7}
    baskets = Counter(store_of(store) for _, store in {(tid, store) for tid, _, store, _ in lines})
    assert {segment["name"]: segment["baskets"] for segment in data["segments"]} == baskets


def test_a_large_result_is_a_stated_selection(every_db, tmp_path, monkeypatch):
    db = every_db
    monkeypatch.setattr(page, "ROOM", 60)
    table = db.table(shop(2), ("tid", "item", "store", "price"))
    with apriori_sql.mine(db.connection, table=table, by="store", min_count=4) as result:
        rules = result.rules()
        rules.save(tmp_path / "r.html")
        everything = list(rules)
    shown = keys_on(data_of(tmp_path / "r.html"))
    assert len(shown) <= 60 < len(everything)
    assert f"{len(shown)} of the {len(everything):,} rules: the best 24" in text_of(
        tmp_path / "r.html"
    )
    for store in ("north", "south", None):
        ranked = [key(row) for row in everything if row["store"] == store]
        assert set(ranked[:8]) <= set(shown)
        for item in "0123456":
            best = next((rule for rule in ranked if item in rule[1] + rule[2]), None)
            assert best is None or best in shown
    # The scatter keeps its outline, though the commonest rules have little lift.
    supports = {key(row): row["support"] for row in everything}
    assert max(supports[rule] for rule in shown) > 0.55 * max(supports.values())


def test_a_page_that_is_too_heavy_holds_fewer_rows(duck, tmp_path, monkeypatch):
    table = duck.table(shop(2), ("tid", "item", "store", "price"))
    with apriori_sql.mine(duck.connection, table=table, min_count=4, measure="all") as result:
        rules = result.rules()
        rules.save(tmp_path / "whole.html")
        limit = (tmp_path / "whole.html").stat().st_size - 5000
        monkeypatch.setattr(page, "MOST_BYTES", limit)
        rules.save(tmp_path / "light.html")
        assert f"of the {len(rules)} rules" in text_of(tmp_path / "light.html")
    assert (tmp_path / "light.html").stat().st_size < limit


def test_the_best_rule_is_told_in_words_with_its_money(duck, tmp_path):
    price = {"bread": 2.5, "butter": 4.0, "tea": 1.0}
    lines = [(tid, item, price[item]) for tid, basket in enumerate(BASKETS) for item in basket]
    table = duck.table(lines, ("tid", "item", "price"))
    with apriori_sql.mine(duck.connection, table=table, value="price", min_count=2) as result:
        result.rules().save(tmp_path / "r.html")
    text = text_of(tmp_path / "r.html")
    assert "with bread are 1.88 times as likely as the average basket to hold butter." in text
    assert "True of 3 of 4 such baskets" in text
    assert "came to 19.50, the last one alone to 12.00." in text
    assert "Such baskets75.0%" in text and "All baskets40.0%" in text
    assert "Confidence is how often a rule comes true. The first does in 3 of the 4 baskets" in text
    assert "75.0% against 40.0% is 1.88 times" in text and "3 of 10 baskets is 30.00%" in text


def test_a_finding_has_the_baskets_of_its_own_segment(duck, tmp_path):
    lines = [(tid, item, "north") for tid, basket in enumerate(BASKETS) for item in basket]
    lines += [(tid, "tea", "south") for tid in range(10, 17)]
    table = duck.table(lines, ("tid", "item", "store"))
    with apriori_sql.mine(duck.connection, table=table, by="store", min_count=2) as result:
        result.rules().save(tmp_path / "r.html")
    text = text_of(tmp_path / "r.html")
    assert "store: north · 10 baskets" in text and "All 10 there40.0%" in text


@pytest.mark.parametrize("kind", ["rules", "itemsets"])
def test_the_findings_differ_and_beat_chance(duck, tmp_path, kind):
    # Bags and stamps meet most often, but less than by chance. Cups go with each other in any way.
    groups = [[f"cup {n}" for n in range(5)], *([f"lock {n}", f"key {n}"] for n in range(6))]
    baskets = [group for place, group in enumerate(groups) for _ in range(4 + place)]
    baskets += [["bag", "stamp"]] * 30 + [["bag"], ["stamp"]] * 60
    with duck.mine(baskets, min_count=4, min_confidence=0.1) as result:
        getattr(result, kind)().save(tmp_path / "r.html")
    told = [set(items) for items in findings_of(tmp_path / "r.html")]
    assert len(told) == 6 and all(a.isdisjoint(b) for a, b in combinations(told, 2))
    assert all(any(items <= set(group) for group in groups) for items in told)


@pytest.mark.parametrize(
    "options",
    [
        "--min-support 90%",
        "--min-support 35%",
        "--min-count 3 --min-confidence 0.99",
        "--min-count 3 --min-lift 9",
    ],
)
def test_an_empty_page_names_thresholds_that_work(cli, tmp_path, options):
    (tmp_path / "b.csv").write_text("\n".join(map(",".join, BASKETS)))
    cli("rules", "b.csv", "--layout", "basket", *options.split(), "-o", "r.html")
    named, size = re.search(
        r"With (--.*?), the number of rules is (\d+)", text_of(tmp_path / "r.html")
    ).groups()
    again = cli("rules", "b.csv", "--layout", "basket", *named.split(), "--format", "csv")
    assert len(again.stdout.splitlines()) - 1 == int(size) > 0


def test_the_page_of_next_baskets_says_so_and_counts_each_item_once(db, tmp_path):
    visits = ["pen", "ink", "ink"]
    lines = [(3 * who + day, item, who, day) for who in range(4) for day, item in enumerate(visits)]
    table = db.table(lines, ("tid", "item", "who", "day"))
    options = {"table": table, "customer": "who", "time": "day", "next": True, "min_count": 2}
    with apriori_sql.mine(db.connection, **options) as result:
        result.rules().save(tmp_path / "r.html")
    assert "to be followed by one with ink." in text_of(tmp_path / "r.html")
    bars = [
        (found["item"], found["count"]) for found in data_of(tmp_path / "r.html")["frequencies"]
    ]
    assert bars == [("ink", 4), ("pen", 4)]


def test_the_script_on_the_page_gives_the_rows(duck, tmp_path):
    with duck.mine(BASKETS, min_count=2) as result:
        rules = result.rules()
        rules.chart("items")
        rules.save(tmp_path / "r.html")
        expected = [tuple(row.values()) for row in rules]
    script = data_of(tmp_path / "r.html")["script"]
    assert duck.query(script) == expected and "apriori_place" not in script


@pytest.mark.parametrize(
    "secret",
    [
        "postgresql://ann:hunter2@db/sales",
        "host=db password=hunter2 user=ann",
        "host=db password=''my hunter2''",
    ],
)
def test_passwords_in_a_query_stay_off_the_page(duck, tmp_path, secret):
    query = f"SELECT *, '{secret}' AS link FROM {duck.baskets(BASKETS)}"
    with apriori_sql.mine(duck.connection, query=query, min_count=2) as result:
        result.rules().save(tmp_path / "r.html")
    everything = text_of(tmp_path / "r.html") + str(data_of(tmp_path / "r.html"))
    assert "hunter2" not in everything and "AS link" in everything


def test_charts_are_plotly_figures(db):
    with db.mine(BASKETS, min_count=1, min_confidence=0) as result:
        rules = result.rules()
        scatter, network, matrix, items = map(
            rules.chart, ["scatter", "network", "matrix", "items"]
        )
        points = sorted((row["support"], row["confidence"], row["lift"]) for row in rules)
        with pytest.raises(apriori_sql.InputError, match="Did you mean matrix"):
            rules.chart("matrx")
    (marks,) = scatter.data
    assert sorted(zip(marks.x, marks.y, marks.marker.color, strict=True)) == points
    assert sorted(matrix.data[0].z) == sorted(lift for *_, lift in points)
    assert {tag.text for tag in network.layout.annotations} == {"bread", "butter", "tea"}
    assert items.data[0].x == (6, 4, 4)


@pytest.mark.parametrize("kind", ["rules", "itemsets"])
def test_a_matrix_cell_lies_at_its_own_items(duck, kind):
    baskets = [[f"i{item}" for tid, item, *_ in shop(3) if tid == basket] for basket in range(90)]
    with duck.mine(baskets, min_count=25, max_length=2, min_confidence=0) as result:
        rows = getattr(result, kind)()
        matrix = rows.chart("matrix")
        if kind == "rules":
            expected = {(*row["antecedent"], *row["consequent"]): row["lift"] for row in rows}
        else:
            expected = {p: row["support"] for row in rows for p in permutations(row["items"], 2)}
    (cells,), above, left = matrix.data, matrix.layout.xaxis.ticktext, matrix.layout.yaxis.ticktext
    drawn = {(left[y], above[x]): z for x, y, z in zip(cells.x, cells.y, cells.z, strict=True)}
    assert drawn == expected and len(drawn) > 10


def test_charts_of_nothing_are_empty(duck):
    with duck.mine(BASKETS, min_count=9) as result:
        for name in ("scatter", "network", "matrix", "items"):
            assert not result.rules().chart(name).data[-1].x


def test_a_notebook_shows_the_first_rows_as_text(duck):
    name = "<script>alert(1)</script>"
    with duck.mine([[name, "b", "c", "d"]], min_count=1) as result:
        itemsets = result.itemsets()
        table = itemsets._repr_html_()
    assert html.escape(name) in table and name not in table
    assert table.count("<tr>") == 11 and "The first 10 of 15 itemsets" in table
    assert itemsets._repr_html_() is None


def test_the_command_needs_no_data_frame_library(tmp_path):
    program = (
        "import sys; sys.modules.update(dict.fromkeys(['pandas', 'numpy', 'polars', 'pyarrow']));"
        "from apriori_sql.cli import main; main()"
    )
    textbook = ROOT / "examples/textbook.csv"
    command = ["rules", textbook, "--min-count", "2", "--quiet", "-o", tmp_path / "r.html"]
    done = subprocess.run([sys.executable, "-c", program, *command], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Rules found16" in text_of(tmp_path / "r.html")


@pytest.mark.parametrize(("command", "options", "_"), ANALYSES)
def test_the_page_of_an_analysis_holds_its_rows(db, tmp_path, command, options, _):
    with getattr(apriori_sql, command)(db.connection, **brands(db), **options) as rows:
        rows.save(tmp_path / "r.html")
        expected = list(rows)
        with pytest.raises(apriori_sql.InputError, match=r"save an \.html file"):
            rows.chart()
    data = data_of(tmp_path / "r.html")
    names = [name for name in rows.columns if name not in rows.figures]
    shown = {tuple(row["names"]): list(map(float, row["values"])) for row in data["rows"]}
    assert len(shown) == len(expected) > 1
    for row in expected:
        values = [row[figure["key"]] for figure in data["figures"]]
        assert shown[tuple(named(row[name]) for name in names)] == pytest.approx(values)


def test_the_analyses_are_told_in_words(duck, tmp_path):
    source, path = brands(duck), tmp_path / "r.html"
    with apriori_sql.compare(duck.connection, **source, by="store", baseline="north") as rows:
        rows.save(path)
        best = rows.head(1)[0]
    own, usual = f"{best['support']:.2%}", f"{best['baseline_support']:.2%}"
    claim = f"{own} of the baskets there hold bread, against {usual} in north."
    assert f"store: south · 200 baskets {claim}" in text_of(path)
    with apriori_sql.backtest(duck.connection, **source, time="day", split="300", top=1) as rows:
        rows.save(path)
        rules, popular = (f"{row['hit_rate']:.1%}" for row in rows)
    assert re.search(
        f"item in {rules} of .*, and best sellers in {popular}. The rules are", text_of(path)
    )


def test_a_long_sheet_keeps_each_items_first_companions(db, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "ROOM", 6)
    labels = db.table([("milk", "Whole milk")], ("item", "name"))
    with apriori_sql.related(db.connection, **brands(db), labels=labels) as rows:
        rows.save(tmp_path / "r.html")
        first = [[[row["item_name"]], [row["related_name"]]] for row in rows if row["rank"] == 1]
        assert f"6 of the {len(rows)} related items" in text_of(tmp_path / "r.html")
    assert sorted(row["sides"] for row in data_of(tmp_path / "r.html")["rows"]) == sorted(first)
