"""Files as spreadsheets, shops and other programs export them are read right, or asked about."""

import json
import re
import shlex
from collections import Counter
from compression import zstd
from contextlib import closing

import openpyxl
import pandas
import polars
import pytest
from commands import in_this_process
from reading import baskets_of, lines_of, numbered

import apriori_sql
from apriori_sql import InputError
from apriori_sql.journal import Journal
from apriori_sql.options import Execution, Reading
from apriori_sql.sources.opening import open_source

BASKETS = [{"tea", "jam"}, {"tea", "jam", "rye"}, {"rye"}]


@pytest.fixture
def file(tmp_path):
    def write(content, name="data.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


def read(given, **options):
    """The baskets in the order of their tids, and what was said of them."""
    said = []
    baskets = baskets_of(given, journal=Journal(said.append, said.append), **options)
    return [baskets[tid] for tid in sorted(baskets)], " ".join(said)


LINES = "1,tea,2\n1,jam,1\n2,tea,1\n2,jam,1\n2,rye,1\n3,rye,1\n"
ORDERS, NAMED = "order,product,n\n" + LINES, {"tid": "order", "item": "product"}
FIRST_ONLY = "order,product,n\n1,tea,2\n,jam,1\n2,tea,1\n,jam,1\n,rye,1\n3,rye,1\n"
PIVOT = "1,2,1,,3\n2,1,1,1,3\n3,,,1,1\n"
RAGGED = "tea,jam\ntea,jam,rye\nrye\n"


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        (FIRST_ONLY, NAMED, "filled the tid down into 3 rows"),
        (FIRST_ONLY + ",Total,7\n", NAMED, "1 row of totals"),
        (FIRST_ONLY + "Total,,7\n", NAMED, "1 row of totals"),
        ("1,tea\n,jam\n2,tea\n,jam\n,rye\n3,rye\n", {}, "no header"),
        ("order,product\n1,\n,tea\n,jam\n2,\n,tea\n,jam\n,rye\n3,\n,rye\n", {}, "into 6 rows"),
        (ORDERS + ",oat,1\n", NAMED, "Left out 1 row with no order"),
        (ORDERS + "Grand Total,,7\n", NAMED | {"where": '"order" < 9'}, "1 row of totals"),
        (ORDERS + "Summe,6 Artikel,7\n", NAMED, "1 row of totals"),
        (ORDERS + "Exported by Ann,,\n", NAMED, "1 row of totals or notes"),
        (ORDERS.replace("2,tea", "1 Total,,3\n2,tea") + "Total,,7\n", NAMED, "2 rows of totals"),
        ("order,product\nann,tea\nann,jam\nbo,tea\nbo,jam\nbo,rye\ncy,rye\nTotal,6\n", {}, "1 row"),
        ("Row Labels,tea,jam,rye,Grand Total\n" + PIVOT + "Grand Total,3,2,2,7\n", {}, "column Gr"),
        ("Sum of n,Column Labels,,,\nRow Labels,tea,jam,rye,Total\n" + PIVOT, {}, "1 title row"),
        ("order,tea,jam,rye,All\n" + PIVOT + "All,3,2,2,7\n", {}, "1 row of totals"),
        ("tea,jam,rye\n1,1,0\n1,1,1\n0,0,1\n2,2,2\n", {"layout": "onehot"}, "1 row of totals"),
        ("# shop\n" + ORDERS.replace("3,", '# a "late, one\n3,'), NAMED, "2 comment lines"),
        (ORDERS.replace("3,", "# one,two,three\n3,"), NAMED, "1 comment line"),
        ("tea,jam\n# May\ntea,jam,rye\nrye\n# end\n", {}, "2 comment lines"),
        ("#my shop\n" + RAGGED, {}, "1 title row"),
        ("// my shop\n" + RAGGED, {}, "1 title row"),
        ("May report,,\nShop 12,,\n,,\n" + RAGGED, {}, "2 title rows"),
        ("May report;;\n;;\n" + ORDERS.replace(",", ";"), NAMED, "header on line 3"),
        (ORDERS.replace("3,", "order,product,n\n3,"), NAMED, "1 repeated header"),
        ("order,product\n# 1,tea\n# 1,jam\n# 2,tea\n# 2,jam\n# 2,rye\n# 3,rye\n", {}, "no rows"),
        ("[tea, jam]\n[tea, jam, rye]\n[rye]\n", {}, "no rows"),
        ("{tea,jam}\n{tea,jam,rye}\n{rye}\n", {}, "no rows"),
        ('{"tea", "jam"}\n{"tea", "jam", "rye"}\n{"rye"}\n', {}, "no rows"),
        ("('tea', 'jam')\n('tea', 'jam', 'rye')\n('rye',)\n", {}, "no rows"),
        ("['tea' 'jam']\n['tea' 'jam' 'rye']\n['rye']\n", {}, "no rows"),
        ("['tea', 'jam'],\n['tea', 'jam', 'rye'],\n['rye']\n", {}, "no rows"),
        ("bought\n{'tea', 'jam'}\n{'tea', 'jam', 'rye'}\n{'rye'}\n", {}, "header on line 1"),
        ("id,items\n1,[tea, jam]\n2,[tea, jam, rye]\n3,[rye]\n", {}, "tid id"),
        ("1\t{tea, jam}\n2\t{tea, jam, rye}\n3\t{rye}\n", {}, "tid 1"),
        ("1,[tea, jam]\n2,[tea, jam, rye]\n3,[rye]\n", {}, "tid 1"),
        ('"","items"\n"1","{tea,jam}"\n"2","{tea,jam,rye}"\n"3","{rye}"\n', {}, "header"),
        ('"V1","V2","V3"\ntea,jam,NA\ntea,jam,rye\nrye,NA,NA\n', {"missing": "NA"}, "header"),
        ("Name,Item 1,Item 2,Item 3\nAnn,tea,jam,\nBo,tea,jam,rye\nCy,rye,,\n", {}, "3 columns"),
        ("{tea;jam}\n{tea;jam;rye}\n{rye}\n", {}, "no rows"),
        ("[tea jam] \n[tea jam rye]\n[rye]\n", {"delimiter": "space"}, "no rows"),
        (ORDERS + "All lines,6,7\n", NAMED, "1 row of totals"),
        (
            ("Row Labels,tea,jam,rye,Yhteensä\n" + PIVOT + "Yhteensä,3,2,2,7\n").replace(",", "\t"),
            {},
            "totals column Yhteensä",
        ),
        (f"```csv\n{ORDERS}```\n", NAMED, "2 comment lines"),
        (f"```\n{RAGGED}```", {}, "2 comment lines"),
        ('```\n"tea,jam"\n"tea,jam,rye"\nrye\n```\n', {}, "2 comment lines"),
        (ORDERS + "Total,,7\n", NAMED | {"item": "lower(product)"}, "1 row of totals"),
        (
            "order,product\nA1,tea\nA1,jam\nTotal A1,2\n"
            "A2,tea\nA2,jam\nA2,rye\nTotal A2,3\nA3,rye\n",
            {},
            "2 rows of totals",
        ),
        (f"order,tea,jam,rye,All\n{PIVOT}Summa,3,2,2,7\nSnitt,1,1,1,3\n", {}, "2 rows of totals"),
        ("T1,tea,jam\nT2,jam,tea,rye\nT3,rye\nTotal,3\n", {"layout": "basket", "tid": 1}, "1 row"),
        (zstd.compress(RAGGED.encode()), {}, "no rows"),
        (zstd.compress(ORDERS.encode()), NAMED, "no rows"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_exports_give_their_baskets(file, text, options, said):
    baskets, remarks = read(file(text), **options)
    assert baskets == BASKETS
    assert said in remarks


@pytest.mark.parametrize("first", ["dates", "POST", "POST,DOT", "price tags,cart", "Total"])
@pytest.mark.parametrize("padding", ["", ",,"])
def test_a_familiar_word_costs_no_row(file, first, padding):
    rows = [first, "85123A,71053", "85123A,22752,21730", "71053", "22752,71053"]
    text = "".join(",".join((row + padding).split(",")[:3]) + "\n" for row in rows)
    assert read(file(text))[0] == [set(row.split(",")) for row in rows]


def test_words_that_are_products_stay(file):
    text = 'order,product\n1,Total\n1,#4\n2,NONE\n2,[new] tea\n3,NONE\n3,7" single\n4,café\n'
    assert sum(map(len, read(file(text))[0])) == 7


SHOPIFY = (
    "Name,Email,Financial Status,Lineitem quantity,Lineitem name,Lineitem price,Notes,Tags,Id,"
    "Receipt Number\n"
    '#1,a@x,paid,1,tea,4,"ring,\nwait","web, gift",71,\n#1,a@x,,1,jam,3,,,,\n'
    '#2,b@x,paid,2,tea,4,"no bag, thanks","web, sale",72,\n#2,b@x,,1,jam,3,,,,\n'
    '#2,b@x,,1,rye,2,,,,\n#3,a@x,paid,1,rye,2,,"shop, sale",73,\n'
)


@pytest.mark.parametrize(
    "text",
    [
        SHOPIFY,
        "Bestellung,Artikel,Tags\n" + re.sub(r",\d\n", ",web|gift\n", LINES),
        "items\n" + RAGGED,
        "Report\n\n" + RAGGED,
        "tea,jam,nan\ntea,jam,rye\nrye,nan,nan\n",
        "order,product\n1,tea\n1,jam\nNA,oat\n2,tea\n2,jam\n2,rye\n3,rye\n",
        "order,product\n1,tea\n1,jam\n1,Total\n2,tea\n2,jam\n2,rye\n2,Total\n3,rye\n3,Total\n",
        "T1,tea,jam\nT2,tea,jam,rye\nT3,rye\n",
        "tea jam\ntea jam rye\nrye\n",
        FIRST_ONLY.replace("2,tea", ",Subtotal,3\n2,tea"),
        FIRST_ONLY + ",Total,7\nExported by Ann,,\n",
        f"Row Labels,tea,jam,rye,Total\n{PIVOT}(blank),,,,\n",
        f"order,tea,jam,rye,Total\nprice,4,3,2,9\n{PIVOT}",
        "id,tea,jam,rye\nann,1,1,0\nbo,1,1,1\ncy,0,0,1\nTotal,9,9,9\nAverage,3,3,3\n",
    ],
    ids=lambda text: text[:30],
)
def test_every_option_offered_works_and_one_is_right(cli, file, text, tmp_path):
    def outcomes(*options, depth=0):
        done = in_this_process(
            ["itemsets", file(text).name, "--min-count", "1", *options], tmp_path, ""
        )
        if not done.returncode:
            return [done.stdout]
        offered = re.findall(r"^  (--.*?)(?:  |$)", done.stderr, re.MULTILINE)
        assert offered, done.stderr
        assert depth < 2, done.stderr
        more = (outcomes(*options, *shlex.split(each), depth=depth + 1) for each in offered)
        return [outcome for found in more for outcome in found]

    right = cli("itemsets", file(RAGGED, "clean.csv"), "--min-count", 1).stdout
    found = outcomes()
    assert len(found) > 1
    assert right in found


def test_an_order_export_is_asked_about_by_its_order_and_product(file):
    with pytest.raises(InputError, match=r"--tid Name --item 'Lineitem name' +\{tea \+ jam\}"):
        lines_of(file(SHOPIFY))
    options = {"tid": "Name", "item": "Lineitem name", "where": "\"Financial Status\" = 'paid'"}
    assert read(file(SHOPIFY), **options, fill_down=True)[0] == BASKETS


def test_what_only_the_first_line_has_is_filled_down_with_the_id(file):
    path = file("order,shop,product\n1,n,tea\n,,jam\n2,,tea\n,,rye\n")
    expected = {(1, "n"): {"tea", "jam"}, (2, None): {"tea", "rye"}}
    assert baskets_of(path, **NAMED, by="shop") == expected


@pytest.mark.parametrize(
    "rows", ["1,ann,tea\n1,ann,jam\n2,,rye\n3,,oat\n", "1,ann,tea\n,,jam\n2,,rye\n3,,oat\n"]
)
def test_guests_are_not_the_customer_above(file, rows):
    baskets, said = read(file("invoice,customer,product\n" + rows), tid="customer", item="product")
    assert baskets[0] <= {"tea", "jam"}
    assert "with no customer" in said


@pytest.mark.parametrize(
    ("items", "kept"),
    [
        (["NA", "NA"], "NA"),
        (["2", "2.0"], "2.0"),
        (["['a'", "'b']"], "['a'"),
        (["'a'", "'b'"], "'a'"),
    ],
)
def test_the_outcome_is_checked_whatever_the_format(file, items, kept):
    records = [{"tid": tid, "item": item} for tid, item in enumerate(items, 1)]
    for given in (
        pandas.DataFrame(records),
        file(json.dumps(records), "a.json"),
        [[i] for i in items],
    ):
        with pytest.raises(InputError, match=re.escape(f"--keep {shlex.quote(kept)}")):
            lines_of(given)
        assert baskets_of(given, keep=kept) == numbered(*([item] for item in items))


@pytest.mark.parametrize(
    "rows", [[[101, 102, 103, 104], [101], [102], [101, 102]], [[1, 2, 3], [1], [2, 3], [1, 2]]]
)
def test_codes_padded_with_nan(tmp_path, rows):
    frame = pandas.DataFrame(rows)
    frame.to_csv(tmp_path / "a.csv")
    frame.to_csv(tmp_path / "b.csv", index=False)
    frame.to_csv(tmp_path / "c.csv", index=False, header=False)
    for given in (frame, frame.to_numpy().tolist(), *tmp_path.glob("*.csv")):
        assert read(given)[0] == list(map(set, rows))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("POST,DOT,M\n85123A,71053,\n71053,,\n22752,71053,21730\n", "--no-header"),
        ("a,b,c\n101,102,103\n101,,\n102,,\n", "--header"),
        ("order,tea,jam,rye\nunit,kg,jar,500 g\n1,2,1,\n2,1,1,1\n3,,,1\n", "Line 2 .* units"),
        (",tea,jam,rye\n,kg,kg,kg\n1,2,1,0\n2,1,1,1\n3,0,0,1\n", "Line 2 .* units"),
        (f"#exported today\n{RAGGED}#end of file\n", "looks like a comment"),
        (RAGGED.replace("\n", "\n// note\n", 1), "--keep '// note'"),
        ("order,product\n1.0,tea\n1,jam\n", "--keep 1.0"),
        ("T1 {a,b}\nT2 {a}\nT3 {c,a,b}\n", "split wrongly"),
        ("customer,product\nann,tea\n,jam\nbo,tea\n,rye\nann,oat\n", "--no-fill-down"),
    ],
)
def test_doubt_is_a_question(file, text, message):
    with pytest.raises(InputError, match=message):
        lines_of(file(text))


def test_a_late_long_basket_is_no_header(file):
    path = file("T1,tea,jam\nT2,tea\nT3,rye,tea,jam\nTotal,3\n")
    assert len(read(path, layout="basket")[0]) == 4


def test_the_outcome_of_a_query_is_checked(file):
    options = NAMED | {"query": "SELECT * FROM source"}
    with pytest.raises(InputError, match="--missing Total"):
        read(file(ORDERS + "Total,,7\n"), **options)
    baskets, said = read(file(ORDERS + "Total,,7\n"), **options, missing="Total")
    assert (baskets, "Left out 1 row" in said) == (BASKETS, True)
    with pytest.raises(InputError, match="--no-fill-down"):
        read(file(FIRST_ONLY), **options)
    assert read(file(FIRST_ONLY), **options, fill_down=False)[0] == [{"tea"}, {"tea"}, {"rye"}]


@pytest.mark.parametrize("codes", [("1.10", "1.1"), ("2E5", "20E4")])
def test_sql_that_mentions_codes_does_not_merge_them(file, codes):
    path = file("tid,sku,size\n" + "".join(f"1,{code},S\n" for code in codes))
    assert baskets_of(path, item="sku || size") == {1: {code + "S" for code in codes}}
    assert baskets_of(path, query="SELECT tid, sku AS item FROM source") == {1: set(codes)}


def test_a_wrong_segment_is_met_with_every_column(file):
    with pytest.raises(InputError, match="order, product, n"):
        read(file(ORDERS), **NAMED, by="n >= '2' AS many")


def test_a_pivot_frame_with_margins():
    lines = pandas.DataFrame([row.split(",") for row in LINES.split()], columns=[*"opn"])
    pivot = lines.astype({"n": int}).pivot_table("n", "o", "p", "sum", margins=True)
    assert read(pivot)[0] == BASKETS


def test_a_frame_says_which_rows_have_no_tid():
    frame = pandas.DataFrame({"a": [1, None, 2], "b": [*"xyz"], "item": [*"pqr"]})
    assert "Left out 1 row with no a or no b." in read(frame, tid=["a", "b"])[1]


def test_accents_are_composed(file):
    for text in ("tid,item\n1,café\n2,cafe\u0301\n", "café,a\ncafe\u0301\n"):
        assert Counter(item for _, item in lines_of(file(text)))["café"] == 2


def test_values_keep_their_identity(file, tmp_path):
    long = [89014103211118510720, 89014103211118510721]
    path = file(json.dumps([{"tid": tid, "item": "tea "} for tid in long]), "a.json")
    assert baskets_of(path) == {str(tid): {"tea "} for tid in long}
    book = openpyxl.Workbook()
    for row in [("tid", "item"), (1, 0.1234567891), (1, 0.1234567892), (1, "1.10")]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert baskets_of(tmp_path / "a.xlsx") == {1: {"0.1234567891", "0.1234567892", "1.10"}}
    for odd in ("007", 7.5):
        items = pandas.Series([*[7] * 4321, odd, *[7] * 5000], dtype=object)
        assert baskets_of(pandas.DataFrame({"tid": 1, "item": items})) == {1: {"7", str(odd)}}
    nan = float("nan")
    assert baskets_of(polars.DataFrame({"tid": [1, 2], "item": [1.5, nan]})) == numbered([1.5], [])
    assert baskets_of(polars.DataFrame({"items": [[1.5, nan]]})) == numbered([1.5])


def test_only_counts_leave_a_database(every_db, monkeypatch):
    db = every_db
    table = db.table([(1, "ann@example.org", "tea"), (1, "ann@example.org", "jam")], [*"abc"])
    engine, fetched = apriori_sql.engines.base.Engine, []
    fetch = engine.fetch
    monkeypatch.setattr(engine, "fetch", lambda *a: fetched.append(fetch(*a)) or fetched[-1])
    with pytest.raises(InputError, match="--tid a --item"):
        lines_of(db.connection, table=table)
    cells = [cell for rows in fetched for row in rows for cell in row]
    assert {type(cell) for cell in cells} == {int}


def test_arff_by_wekas_rules(file):
    head = "@relation r % x\n@attribute\ta\t{u,'?','it\\'s 5%'}\n@attribute b {p q} % y\n@data\n"
    path = file(head + "u,p % a note\n'?'\tq\n\"it's 5%\" ?\n{1 q} % sparse\n")
    assert read(path)[0] == [{"a=u", "b=p"}, {"a=?", "b=q"}, {"a=it's 5%"}, {"a=u", "b=q"}]
    for row in ("u,p,{5}", "{1 q}, {5}"):
        with pytest.raises(InputError, match=r"Line 5 .* instance weight"):
            lines_of(file(head + row))
    flags = "@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute c {u,v}\n@data\n"
    assert read(file(flags + "1,0,u\n0,1,v\n"))[0] == [{"a", "c=u"}, {"b", "c=v"}]


@pytest.mark.parametrize("roles", ["\tclass\tmeta", "\t\tignore"])
def test_orange(file, roles):
    path = file(f"plan\tn\twho\nbasic plus\td\ts\n{roles}\nbasic\t1\tAnn\n?\t2\tBo\n", "a.tab")
    assert read(path)[0] == [{"plan=basic", "n=1"}, {"n=2"}]
    assert read(file("tea=2, jam\ntea, jam=0.5, rye\nrye, oat=0\n", "a.basket"))[0] == BASKETS


@pytest.mark.parametrize(
    "header", ["a\tb\n\nd\td\n\n\tclass\n", "\na\tb\nd\td\n\tclass\n", "a\tb\n\nd\td\n\n"]
)
def test_blank_lines_in_oranges_header(file, header):
    assert read(file(header + "1\tno\n", "a.tab"))[0] == [{"a=1", "b=no"}]


def test_oranges_header_of_one_line(file):
    path = file("D#n\tcD#left\tmS#who\n1\tno\tAnn\n", "a.tab")
    assert read(path)[0] == [{"n=1", "left=no"}]


def test_a_fault_in_the_bytes_is_named(file):
    with pytest.raises(InputError, match=r"Line 2 .* NUL"):
        lines_of(file("bread,milk\nbread,green tea\0,milk\nmilk\n" + "jam,bread,butter\n" * 3))
    late = file(("tid,item\n" + "1,tea\n" * 50_000 + "2,£5 off\n").encode("cp1252"))
    with pytest.raises(InputError, match="--encoding cp1252"):
        lines_of(late)
    assert baskets_of(late, encoding="cp1252")[2] == {"£5 off"}


def shown(source, **options):
    with apriori_sql.mine(source, min_count=1, max_length=1, **options) as result:
        return {row["items"][0]: row["count"] for row in result.itemsets()}


def test_a_catalogue_is_joined_by_the_items_column(file):
    lines = file("order_id,product_id\n1,1\n1,2\n2,1\n")
    catalogue = file("aisle,product_id,product_name,brand\n9,1,tea,Yo\n4,2,jam,Yo\n", "all.csv")
    assert shown(lines, labels=catalogue) == {"tea": 2, "jam": 1}
    assert shown(lines, taxonomy=catalogue, roll_up=1) == {9: 2, 4: 1}
    assert shown(lines, taxonomy=catalogue, taxonomy_column="brand", roll_up=1) == {"Yo": 2}
    with pytest.raises(InputError, match="--taxonomy-column x"):
        shown(lines, taxonomy=file("product_id,x,y\n1,a,b\n", "odd.csv"))


def test_a_lookup_keeps_its_first_row_unless_that_is_a_header(file):
    lines = file("tid,item\n1,name\n2,mouse\n")
    plain, odd = (
        file("name,Toys\nmouse,Parts\n", "a.csv"),
        file("name,Type\nmouse,Parts\n", "b.csv"),
    )
    assert shown(lines, taxonomy=plain, roll_up=1) == {"Toys": 1, "Parts": 1}
    assert shown(lines, taxonomy=odd, taxonomy_header=False, roll_up=1) == {"Type": 1, "Parts": 1}
    assert shown(lines, taxonomy=plain, taxonomy_header=True, roll_up=1) == {"name": 1, "Parts": 1}


def test_a_taxonomy_may_be_a_column(db):
    rows = [(1, "tea", "drinks"), (1, "jam", "jam"), (2, "ale", "drinks")]
    options = {"table": db.table(rows, ["tid", "item", "kind"]), "taxonomy": "kind", "roll_up": 1}
    assert shown(db.connection, **options) == {"drinks": 2, "jam": 1}


def test_a_catalogue_that_pandas_wrote_with_decimals(file):
    labels = file("code,name\n1.0,tea\n,none\n", "labels.csv")
    assert shown(file("tid,item\n1,1\n"), labels=labels) == {"tea": 1}


@pytest.mark.parametrize("header", ["shop,antecedent,consequent\n", ""])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_rules_are_read_verbatim(file, duck, header, end):
    rules = file(header + '"",[1],[2]\nN ,[1],[2]' + end + ",[1],[2]\n")
    source = open_source(duck.connection, Reading(), Execution(), Journal())
    with closing(source.engine) as engine, engine.working():
        rows = source.lookup(rules, "--rules")
        assert [column.name for column in engine.columns(rows)][1:] == ["antecedent", "consequent"]
        assert {row[0] for row in engine.fetch(engine.dialect.select(rows))} == {"", "N ", None}


def test_spmf_names_are_labels_beside_a_taxonomy(file):
    assert shown(file("@ITEM=1=tea\n1 2\n"), taxonomy={2: 9}, roll_up=1) == {"tea": 1, "9": 1}
