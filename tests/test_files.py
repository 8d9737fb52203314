"""Files as people save them give the baskets of a clean one, or an error that says why not."""

import gzip
import json
import sqlite3
from datetime import date, datetime
from decimal import Decimal

import duckdb
import openpyxl
import pytest
from reading import baskets_of, lines_of, numbered

import apriori_sql
from apriori_sql import InputError
from apriori_sql.journal import Journal

LONG = "order,product\n1,crème brûlée\n1,café\n2,café\n2,thé à l’orange\n3,pâté €2\n"
BASKETS = numbered(["crème brûlée", "café"], ["café", "thé à l’orange"], ["pâté €2"])
RAGGED = "crème brûlée,café\ncafé,thé à l’orange\npâté €2\n"


@pytest.fixture
def file(tmp_path):
    def write(content, name="data.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


SAVED = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mixed ends": lambda text: text.replace("\n", "\r\n", 1),
    "no last end": str.rstrip,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "bars": lambda text: text.replace(",", "|"),
    "declared": lambda text: "sep=;\n" + text.replace(",", ";"),
    "padding": lambda text: text.replace(",", " , ").replace("\n", "\xa0\n"),
    "tab padding": lambda text: text.replace(",", ",\t"),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n  \n,,,\n"),
    "trailing commas": lambda text: text.replace("\n", ",\n"),
    "quoted": lambda text: '"' + text.replace(",", '","').replace("\n", '"\n"')[:-1],
    "title": lambda text: "Sales of May 2024\n\n" + text,
    "comments": lambda text: "# Exported: today\n# By: Ann\n" + text,
    "padded title": lambda text: ("Sales of May 2024,\n,\n" + text).replace("\n", "\r\n"),
}


@pytest.mark.parametrize("text", [LONG, RAGGED], ids=["long", "ragged"])
@pytest.mark.parametrize("how", SAVED)
def test_the_way_of_saving_changes_nothing(file, text, how):
    assert baskets_of(file(SAVED[how](text))) == BASKETS


@pytest.mark.parametrize("item", ["£5 off", "5€ coupon", "Kellogg’s", "Coke®", "½ pint"])
def test_one_windows_symbol_is_enough(file, item):
    assert baskets_of(file(f"tid,item\n1,{item}\n".encode("cp1252"))) == {1: {item}}


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("1,a\n1,b\n2,a\n", {}, numbered("ab", "a")),
        ("Product,Order ID\na,1\nb,1\na,2\n", {}, numbered("ab", "a")),
        ("TID,note,ITEM\n1,,a\n1,x,b\n", {}, numbered("ab")),
        ("tid,item\n1,a\ntid,item\n2,b\n", {}, numbered("a", "b")),
        ("tid,item\n1,007\n1,7\n", {}, numbered(["007", "7"])),
        ("tid,item\n007,1\n7,2\n", {}, {"007": {1}, "7": {2}}),
        ("tid,item\n1,1.10\n1,1.1\n2,\n,3\n", {}, numbered(["1.10", "1.1"], [])),
        ("tid,item\n1,#4\n1,'a'\n1,7\" single\n1,NA\n", {}, {1: {"#4", "'a'", '7" single', "NA"}}),
        ('tid,item\n1,"a\nb"\n1,"c, d"\n', {}, numbered(["a\nb", "c, d"])),
        ('a,"b, c","d ""e"""\na\n', {}, numbered(["a", "b, c", 'd "e"'], "a")),
        ("a,b,c\na,,\nb,c,\n", {}, numbered("abc", "a", "bc")),
        ('"a,b"\n"b, c"\nd\n', {}, numbered("ab", "bc", "d")),
        ("tid,items\n1,a|b\n2,b|c\n", {}, numbered("ab", "bc")),
        ("tid,items\n1,a b\n2,b\n", {"layout": "basket", "delimiter": " "}, numbered("ab", "b")),
        ("id,items\n1,\"['a', 'b,c']\"\n2,[]\n", {}, numbered(["a", "b,c"], [])),
        ("tid,items\n1,a,b\n2,b,c,d\n3,a\n", {}, numbered("ab", "bcd", "a")),
        (",0,1,2\n0,a,b,c\n1,a,,\n", {}, {0: {*"abc"}, 1: {"a"}}),
        ("Count,Item 1,Item 2\n2,a,b\n1,a,\n", {}, numbered("ab", "a")),
        ("T1,a,b\nT2,a\nT3,c,d,e\n", {"tid": 1}, {"T1": {*"ab"}, "T2": {"a"}, "T3": {*"cde"}}),
        ("1 2 3 \n2  3\n\n70000000000\n", {}, numbered([1, 2, 3], [2, 3], [70000000000])),
        ("0 1 2\n" * 3, {}, numbered(*[range(3)] * 3)),
        ("a b\nb c d\n", {"delimiter": " "}, numbered("ab", "bcd")),
        ("a,b\n1,0\n1,1\n0,0\n", {}, numbered("a", "ab", "")),
        (",a,b\n0,True,False\n1,False,False\n", {}, {0: {"a"}, 1: set()}),
        ("name,a,A,b\nAnn,yes,no,\nBo,NO,Yes,y\n", {}, {"Ann": {"a"}, "Bo": {"A", "b"}}),
        ("id,a,b,c\n1,2,0,0\n2,0,0.5,0\n3,-1,0,0\n", {}, numbered("a", "b", "")),
        ("id,a,b\n7,1,0\n7,0,1\n", {}, numbered("a", "b")),
        ("id,a,b\n7,1,0\n7,0,1\n", {"tid": "id"}, {7: {"a", "b"}}),
        ("# note\n@ITEM=1=a=b\r\n@ITEM=2=c\n1 2\n2 3\n", {}, numbered(["a=b", "c"], "c3")),
        (
            "p,q\nyes,no\nno,?\n",
            {"layout": "categorical", "header": True},
            numbered(["p=yes", "q=no"], ["p=no"]),
        ),
        (
            "size;zip\n1,5;01\n2,5;02\nNA;03\n",
            {"layout": "categorical", "bins": 1},
            numbered(["size=1.50..2.50", "zip=01"], ["size=1.50..2.50", "zip=02"], ["zip=03"]),
        ),
    ],
)
def test_layouts_of_text(file, text, options, expected):
    assert baskets_of(file(text), **options) == expected


@pytest.mark.parametrize("late", ["007", "1.6", "C536379", '"x,y"', "é"])
def test_what_comes_late_is_read_like_the_rest(file, late):
    text = "tid,item\n" + "1,7\n" * 40_000 + f"2,{late}\n"
    assert baskets_of(file(text)) == numbered(["7"], [late.strip('"')])


def test_a_late_long_basket_is_whole(file):
    items = [f"i{n}" for n in range(3000)]
    assert baskets_of(file("a,b\na\n" * 2000 + ",".join(items)))[4001] == set(items)


@pytest.mark.parametrize("layout", ["onehot", "categorical"])
def test_a_table_of_many_columns(file, layout):
    header = ",".join(["id", *(f'"i,{n}"' for n in range(300))]) + "\n"
    rows = [", ".join([str(t), *(str(int(n % 100 == t)) for n in range(300))]) for t in (1, 2)]
    text = header + rows[0] + "\n\n" + header + rows[1] + "\n"
    found = baskets_of(file(text), layout=layout, where='"i,2" = 1')
    present = {item.removesuffix("=1") for item in found[2] if not item.endswith("=0")}
    assert (list(found), present) == ([2], {"i,2", "i,102", "i,202"})
    with pytest.raises(InputError, match=r"Line 6 of .* has 2 cells"):
        lines_of(file(text + "3,1\n"), layout=layout)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("\n ,\n", {}, "is empty"),
        ("tid,item\n1,a\n2,b\nTotal 2 rows\n", {}, "Line 4 of .* has 1 cell where 2"),
        ("tid,item\n" + "1,a\n" * 40_000 + "2,b,c\n", {}, "Line 40,002 of .* has 3 cells"),
        ('tid,item\n1,a\n2,"b\n3,c\n', {}, "Line 3 of .* quote"),
        ('a,b\nc\na,"b\nc,d,e\n', {}, "Line 3 of .* quote"),
        ("a,b,c\na,b,d\n", {}, "--layout basket"),
        ('tid,item\n1,"Mug, red"\n2,"Pen, red"\n', {}, "one item or a list"),
        ("tid,item\n1,a\n2,b,c\n3,d,e\n", {}, "Line 3 of .* has 3 cells"),
        ('order,name,sku\n1,"Li, Ann",a\n', {}, "--tid order --item sku"),
        ("tid,item,item\n1,a,b\n", {}, "Several columns are named item"),
        ('{"tid": [1, 1], "item": ["a", "b"]}', {}, "an array for each column"),
        ("a,b\nb,c\n", {}, "--layout basket"),
        ("T1,a,b\nT2,a\nT3,c,d,e\n", {}, "--layout basket --tid 1"),
        ("whole milk\nbrown bread\n", {}, "--delimiter"),
        ("ann,tea\nbob,jam\n", {"layout": "long"}, "--header or --no-header"),
        ("order_id,day,product\n1,Mon,a\n", {}, "--tid order_id --item product"),
        ("a,b\n1,0\n1,maybe\n", {"layout": "onehot"}, "column b holds 'maybe'"),
        ("tid,item,n\n1,a,1\n1,b,2 kg\n", {"value": "2 * n"}, "holds '2 kg'.* not a number"),
        ("tid,item,d\n1,a,31/01/2024\n1,b,soon\n", {"where": "d > '2024'"}, "holds 'soon'"),
        ("a,b\n1,0\n1,1\n", {"value": "a"}, "--value needs a row for each item"),
        ("@ITEM=1=a\n1 2:5:2 3\n", {}, "sequences or utilities"),
        ("tid,item\n1,a\n", {"table": "t"}, "--table needs a database"),
        ("tid,item\n1,a\n", {"sheet": "s"}, "--sheet applies to workbooks"),
        ("tid,item\n1,a\n", {"pull": True}, "--pull is for a database server"),
        ("tid,item\n1,a\n", {"encoding": "klingon"}, "No encoding is named"),
        ("tid,item\n1,é\n", {"encoding": "ascii"}, "is not ascii text"),
        ("tid,item\n1,a\n", {"item": "itme"}, "Did you mean item"),
        ("a,b\n" + "c" * 2_100_000, {}, "Line 2 of .* limit"),
        (gzip.compress(b"tid,item\n1,a\n" * 99)[:-9], {}, "is damaged"),
        (b"PAR1\x15 and no more", {}, "not valid Parquet"),
        (b"PK\x03\x04 and no more", {}, "not a workbook"),
        ('[{"tid": 1, "item": "a"}, {"tid"', {}, "not valid JSON"),
        ("@relation r\n@attribute a {t}\n@data\nt\nt,t\n", {}, "Line 5 of .* 2 values for 1"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals(file, text, options, message):
    with pytest.raises(InputError, match=message):
        lines_of(file(text), **options)


def test_sources_that_are_no_data(tmp_path):
    with sqlite3.connect(tmp_path / "shop.db") as connection:
        connection.execute("CREATE TABLE t (a)")
    connection.close()
    for given, message in [
        (tmp_path / "shop.db", "SQLite"),
        (tmp_path / "none.csv", "No file is named"),
        (tmp_path / "*.tsv", "No file matches"),
        (tmp_path, "is a folder"),
        ("mysql://ann:secret@host/db", "Cannot open a mysql:// URL"),
        ("ann:secret@host/db", "No file is named"),
        (42, "Cannot mine"),
    ]:
        with pytest.raises(InputError, match=message) as error:
            lines_of(given)
        assert "secret" not in str(error.value)


@pytest.mark.parametrize("name", ["shop", "shop.csv", "shop.duckdb"])
def test_a_duckdb_file_is_known_by_its_content(tmp_path, name):
    with duckdb.connect(tmp_path / "made.duckdb") as connection:
        connection.execute("CREATE TABLE t AS SELECT 1 AS tid, 'a' AS item")
    path = (tmp_path / "made.duckdb").rename(tmp_path / name)
    assert baskets_of(path) == numbered("a")
    with pytest.raises(InputError, match="--encoding applies to data files"):
        lines_of(path, encoding="gbk")


def test_odd_paths_name_one_file(file):
    file("tid,item\n1,other\n", "item=zz/s1.csv")
    assert baskets_of(file("tid,item\n1,a\n", "item=zz/s[1].csv")) == numbered("a")


def test_several_files(file, tmp_path):
    paths = [file("tid,item\n1,a\n", "a.csv"), file("Item;TID\r\nb;1\r\nc;2\n", "b.csv")]
    assert baskets_of(paths) == baskets_of(tmp_path / "*.csv") == numbered("ab", "c")
    ragged = [file("a,b\nc\n", "a.txt"), file("a,b,c\n", "b.txt")]
    assert baskets_of(ragged) == numbered("ab", "c", "abc")
    with pytest.raises(InputError, match="differ in their columns"):
        lines_of([*paths, file("tid,sku\n1,a\n", "c.csv")])


@pytest.mark.parametrize(
    ("header", "row", "where", "value", "expected"),
    [
        ("n,price", "2,3.10", "n > 1", "n * price", Decimal("6.20")),
        ("n,price", '2,"1,234.5"', "price > 999", "price", Decimal("1234.5")),
        ("n,price", '2,"3,10"', "price > 3", "n * price", Decimal("6.20")),
        ("day,code", "2024-03-01,007", "year(day) = 2024 AND code = '007'", "1", 1),
        ("day,sold", "31/01/2024 09:30,TRUE", "day < '2024-02-01' AND sold", "month(day)", 1),
        ("day,n", "01/02/2024,1", "n = 1", "month(strptime(day, '%d/%m/%Y'))", 2),
    ],
)
def test_cells_have_types_in_expressions(file, header, row, where, value, expected):
    path = file(f"tid,item,{header}\n1,a,{row}\n2,b,,\n")
    assert lines_of(path, where=where, value=value) == [(1, expected, "a")]


@pytest.mark.parametrize("cell", ["01/02/2024", '"1,234"'])
def test_an_ambiguous_cell_is_not_guessed(file, cell):
    with pytest.raises(InputError, match="can be read in two ways"):
        lines_of(file(f"tid,item,x\n1,a,{cell}\n"), where="x IS NOT NULL")


def test_where_and_by_on_wide_files(file):
    onehot = file("shop,day,a,b\nn,2024-01-01,1,0\ns,2024-01-02,1,1\ns,2023-01-01,0,1\n")
    found = baskets_of(onehot, by="shop", where="day >= '2024-01-01'")
    assert found == {(1, "n"): {"a"}, (2, "s"): {"a", "b"}}
    ragged = file("n,a,b\ns,a\nw,c,d,e\n", "ragged.csv")
    found = baskets_of(ragged, by=1, where="\"1\" <> 'w'")
    assert found == {(1, "n"): {"a", "b"}, (2, "s"): {"a"}}


def test_workbook(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "sales.xlsx"
    rows = [[1, "007", 2.5, datetime(2024, 5, 1)], [1, 7, 1, datetime(2023, 5, 1)]]
    for row in [["Sales"], [], ["tid", "item", "price", "day"], *rows]:
        book.active.append([None, *row])
    book.create_sheet("Empty")
    book.save(path)
    assert baskets_of(path) == numbered(["007", "7"])
    assert lines_of(path, where="day > '2024-01-01'", value="2 * price") == [(1, 5, "007")]
    book["Empty"].append(["a", "b"])
    book.save(path)
    with pytest.raises(InputError, match="--sheet: Sheet, Empty"):
        lines_of(path)
    assert len(lines_of(path, sheet="sheet")) == 2


RECORDS = [{"tid": 1, "item": "01-02-03"}, {"tid": 1, "item": "1-2-3"}, {"tid": 2, "item": "1-2-3"}]
DATELIKE = numbered(["01-02-03", "1-2-3"], ["1-2-3"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (json.dumps(RECORDS, indent=2), DATELIKE),
        ("\ufeff" + "\n".join(map(json.dumps, RECORDS)), DATELIKE),
        ('[["a", 1], [], ["a"]]', numbered("a1", "", "a")),
        ("[1, 2]\n[2]\n", numbered([1, 2], [2])),
        ('{"id": 5, "items": ["a", "b"]}\n{"id": 6, "items": null}', {5: {"a", "b"}, 6: set()}),
        ('{"T1": ["a", "b"], "T2": ["b"]}', {"T1": {"a", "b"}, "T2": {"b"}}),
    ],
)
def test_json(file, text, expected):
    assert baskets_of(file(text, "data.json")) == expected


def test_parquet_keeps_its_types(tmp_path):
    path = tmp_path / "data"
    rows = "SELECT DATE '2024-01-01' AS tid, unnest([' 7 ', '8']) AS item"
    duckdb.connect().execute(f"COPY ({rows}) TO '{path}' (FORMAT parquet)")
    assert baskets_of(path) == {date(2024, 1, 1): {" 7 ", "8"}}


def test_arff(file):
    head = "% Shop\n@RELATION r\n@attribute 'a b' {t}\n@attribute c {f, t}\n@attribute n {0,'x, y'}"
    path = file(head + "\n@data\nt,f,0\n% note\n?,t,'x, y'\n{0 t, 2 'x, y'}\n{}\n")
    expected = numbered(["a b", "n=0"], ["c", "n=x, y"], ["a b", "n=x, y"], ["n=0"])
    assert baskets_of(path) == expected
    weather = "@relation w\n@attribute sky {sun,rain}\n@attribute heat real\n@data\nsun,1\nrain,9\n"
    expected = numbered(["sky=sun", "heat=1..9"], ["sky=rain", "heat=1..9"])
    assert baskets_of(file(weather), bins=1) == expected


def test_one_line_says_how_the_file_was_read(file):
    remarks = []
    lines_of(file("Sales\n" + LONG + ",lost\n"), Journal(on_remark=remarks.append))
    assert remarks == [
        "Read data.csv as CSV, long layout (tid order, item product, header on line 2): "
        "3 baskets, 4 items, skipped 1 title row and 1 row with no tid."
    ]


def test_standard_input(cli):
    done = cli("itemsets", "-", "--min-count", 2, input=RAGGED)
    assert done.stdout.splitlines()[1].startswith('"[""café""]",1,2,')
    assert "Read standard input as CSV, basket layout" in done.stderr


@pytest.mark.parametrize("text", [LONG, RAGGED, "id,a,b\n5,1,1\n6,1,0\n"])
def test_the_saved_script_replays(file, text, monkeypatch, tmp_path):
    file(text)
    file("café,drinks\na,drinks\n", "taxonomy.csv")
    monkeypatch.chdir(tmp_path)
    with apriori_sql.mine("data.csv", taxonomy="taxonomy.csv", min_count=1) as result:
        itemsets = result.itemsets()
        rows, script = [tuple(row.values()) for row in itemsets], itemsets.sql
    monkeypatch.chdir("/")
    assert duckdb.connect().execute(script).fetchall() == rows
