"""The commands, run as a user runs them."""

import csv
import io
import json
import os
import pty
import subprocess
import sys

import duckdb
import pytest
from databases import ROOT

TEXTBOOK = ROOT / "examples" / "textbook.csv"
ORDERS = ["--table", "orders", "--tid", "order_id", "--item", "product"]
FIRST_RULE = {
    "antecedent": ["I5"],
    "consequent": ["I1", "I2"],
    "count": 2,
    "antecedent_count": 2,
    "consequent_count": 4,
    "support": 2 / 9,
    "confidence": 1,
    "lift": 2.25,
    "leverage": 10 / 81,
    "conviction": None,
}


@pytest.fixture
def shop(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute(f"CREATE TABLE orders AS FROM '{ROOT}/examples/orders.csv'").fetchall()
        connection.execute(f"CREATE TABLE textbook AS FROM '{TEXTBOOK}'").fetchall()
    return path


def test_every_format_has_the_same_rows(cli, shop, tmp_path):
    rules = ["rules", shop, "--table", "textbook", "--min-count", 2, "--min-confidence", 0.7]
    before = shop.read_bytes()
    rows = json.loads(cli(*rules, "--format", "json").stdout)
    assert (len(rows), rows[0]) == (6, FIRST_RULE)
    assert [
        json.loads(line) for line in cli(*rules, "--format", "jsonl").stdout.splitlines()
    ] == rows
    piped = cli(*rules)
    cells = list(csv.DictReader(io.StringIO(piped.stdout)))
    assert [json.loads(row["consequent"]) for row in cells] == [row["consequent"] for row in rows]
    assert float(cells[0]["conviction"]) == float("inf")
    assert piped.stderr.startswith("6 rules from 9 baskets")
    assert cli(*rules, "--output", "rules.csv", "--quiet").stderr == ""
    assert (tmp_path / "rules.csv").read_text() == piped.stdout
    cli(*rules, "--output", "rules.parquet")
    stored = duckdb.execute(f"SELECT antecedent, lift FROM '{tmp_path}/rules.parquet'").fetchall()
    assert stored == [(row["antecedent"], row["lift"]) for row in rows]
    assert shop.read_bytes() == before


@pytest.mark.slow
def test_a_large_export_is_in_order(cli, tmp_path):
    query = "SELECT range // 18 AS tid, range % 18 AS item FROM range(900) WHERE range % 37 > 0"
    duckdb.connect(tmp_path / "empty.duckdb").close()
    done = cli("itemsets", "empty.duckdb", "--query", query, "--min-count", 1, "--format", "jsonl")
    keys = [(-row["count"], row["items"]) for row in map(json.loads, done.stdout.splitlines())]
    assert len(keys) == 2**18 - 1 and keys == sorted(keys)


def test_into_needs_replace_for_a_second_run(cli, shop):
    rules = ["rules", shop, "--table", "textbook", "--min-count", 2, "--into", "found"]
    assert cli(*rules).stdout == ""
    assert "Add --replace" in cli(*rules, code=2).stderr
    cli(*rules, "--replace", "--min-confidence", 0.7)
    assert "source" in cli(*rules[:-1], "TextBook", "--replace", code=2).stderr
    with duckdb.connect(shop) as connection:
        assert connection.execute("SELECT count(*) FROM found").fetchall() == [(6,)]
        assert len(connection.execute("SHOW ALL TABLES").fetchall()) == 3


def test_postgres_gives_the_same_text_as_duckdb(cli, postgres, postgres_url):
    with TEXTBOOK.open() as file:
        table = postgres.table(list(csv.reader(file))[1:])
    options = ["--min-count", 2, "--measure", "kulczynski"]
    assert (
        cli("rules", postgres_url, "--table", table, *options).stdout
        == cli("rules", TEXTBOOK, *options).stdout
    )


def test_a_terminal_gets_a_table_progress_and_harmless_names(tmp_path):
    lines = "".join(
        f"{tid},{item}\n" for tid in (1, 2) for item in ["\x1b[31mred", "[b]old", *"abc"]
    )
    (tmp_path / "lines.csv").write_text("tid,item\n" + lines)
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "apriori_sql", "itemsets", tmp_path / "lines.csv"]
    with (
        subprocess.Popen(command, stdout=terminal, stderr=terminal),
        open(screen, "rb", 0) as reader,
    ):
        shown = b""
        while b"31 itemsets" not in shown and b"Error" not in shown:
            shown += reader.read(65536)
    os.close(terminal)
    for expected in ("Level 3: 10 candidates", "11 more", "[b]old", "\\x1b[31mred", "100.00%"):
        assert expected in shown.decode()
    assert b"\x1b[31mred" not in shown


def test_a_closed_pipe_is_no_error(shop):
    command = [
        sys.executable,
        "-m",
        "apriori_sql",
        "rules",
        shop,
        *ORDERS,
        "--min-count",
        "2",
        "-q",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"antecedent,")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([], 2, "Tables: orders, textbook"),
        (["--table", "order"], 2, "Did you mean orders?"),
        ([*ORDERS[:-1], "prodcut"], 2, "Did you mean product?"),
        ([*ORDERS, "--min-support", "5"], 2, "write 5%"),
        ([*ORDERS, "--min-support", "0"], 2, "above 0"),
        ([*ORDERS, "--min-confidence", "high"], 2, "a number such as"),
        ([*ORDERS, "--max-length", "0"], 2, "1 or more"),
        ([*ORDERS, "--where", "quantity >"], 2, "--where"),
        ([*ORDERS, "--where", "quantty > 0"], 2, "quantity"),
        ([*ORDERS, "--where", "1 = 1); DROP TABLE orders; --"], 2, "--where has unbalanced"),
        ([*ORDERS, "--value", "store"], 2, "--value"),
        ([*ORDERS, "--filter", "lft > 2"], 2, "--filter"),
        (["--query", "SELECT 1; SELECT 2"], 2, "more than one statement"),
        ([*ORDERS, "--measure", "jacard"], 2, "Did you mean jaccard?"),
        ([*ORDERS, "--sort", "value"], 2, "needs --value"),
        ([*ORDERS, "--output", "rules.txt"], 2, ".csv, .json"),
        ([*ORDERS, "--output", "nowhere/rules.csv"], 2, "no folder"),
        ([*ORDERS, "--save-sql", "shop.duckdb"], 2, "never changed"),
        ([*ORDERS, "--replace"], 2, "needs --into"),
        ([*ORDERS, "--min-count", "1", "--max-itemsets", "100"], 3, "would fit"),
        ([*ORDERS, "--min-support", "90%"], 0, "the best reaches"),
        ([*ORDERS, "--min-support", "8%", "--min-confidence", "1"], 0, "the best has"),
        ([*ORDERS, "--containing", "Milk"], 0, "No basket holds 'Milk'"),
    ],
)
def test_messages(cli, shop, arguments, code, message):
    assert message in cli("rules", shop, *arguments, code=code).stderr


def test_a_file_that_a_query_reads_is_not_overwritten(cli, shop, tmp_path):
    (tmp_path / "lines.csv").write_bytes(TEXTBOOK.read_bytes())
    done = cli("rules", shop, "--query", "FROM read_csv('l*.csv')", "-o", "lines.csv", code=2)
    assert "is an input" in done.stderr


def test_a_table_behind_a_macro_is_not_replaced(cli, shop):
    with duckdb.connect(shop) as connection:
        connection.execute(
            "CREATE MACRO a() AS TABLE FROM textbook; CREATE MACRO b() AS TABLE FROM a()"
        )
    done = cli("rules", shop, "--query", "FROM b()", "--into", "textbook", "--replace", code=2)
    assert "never changed" in done.stderr


def test_a_missing_file_is_not_created(cli, tmp_path):
    assert "typo.duckdb" in cli("rules", "typo.duckdb", "--into", "rules", code=2).stderr
    assert list(tmp_path.iterdir()) == []
