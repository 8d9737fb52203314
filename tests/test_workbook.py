from datetime import date, datetime

import openpyxl
import pytest

import apriori_sql
from apriori_sql.output import workbook


def test_a_workbook_holds_the_rules_as_numbers_and_names(db, tmp_path):
    day = date(2026, 3, 1)
    lines = [
        (1, "a, b", day, 2.5),
        (1, "007", day, 1.0),
        (1, "tea", day, 1.0),
        (2, "tea", day, 1.0),
    ]
    table = db.table(lines, ("tid", "item", "day", "price"))
    with apriori_sql.mine(
        db.connection, table=table, by="day", value="price", min_count=1
    ) as found:
        rules = found.rules()
        rules.save(tmp_path / "r.xlsx")
        expected = list(rules)
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    sheet = book["Rules"]
    header, *rows = sheet.values
    assert list(header) == rules.columns and len(rows) == len(expected) == 12
    assert rows[0][:3] == (datetime(2026, 3, 1), "007", '"a, b"')
    for row, rule in zip(rows, expected, strict=True):
        numbers = [float("inf") if cell == "∞" else cell for cell in row[3:]]
        assert numbers == pytest.approx(list(rule.values())[3:])
    assert sheet.auto_filter.ref == "A1:N13" and sheet.freeze_panes == "A2"
    assert sheet.cell(2, header.index("confidence") + 1).number_format == "0.0%"
    assert dict(book["Settings"].values)["--min-count"] == "1"
    assert "independence" in dict(book["Columns"].values)["lift"]


def test_names_stay_text(duck, tmp_path):
    names = ["=1+1", "{=A1}", "+1", "@x", "1e5", "http://x.example", "<r><t>x</t></r>", "全脂牛奶"]
    table = duck.table([(n, name, "=A1") for n, name in enumerate(names)], ("tid", "item", "=B1"))
    with apriori_sql.mine(duck.connection, table=table, by="=B1", min_count=1) as result:
        result.itemsets().save(tmp_path / "i.xlsx")
    book = openpyxl.load_workbook(tmp_path / "i.xlsx")
    assert sorted(cell.value for cell in book["Itemsets"]["B"][1:]) == sorted(names)
    for cell in (cell for sheet in book for row in sheet for cell in row):
        assert cell.data_type != "f" and cell.hyperlink is None


def test_no_rows_leave_the_header(duck, tmp_path):
    with duck.mine([["tea"]], min_count=1) as result:
        result.rules().save(tmp_path / "r.xlsx")
        assert list(openpyxl.load_workbook(tmp_path / "r.xlsx").active.values) == [
            tuple(result.rules().columns)
        ]


@pytest.mark.parametrize(
    ("basket", "message"),
    [("abc", "holds 6 rows, and there are 7 itemsets"), (["x" * 32_768], "32,767 characters")],
)
def test_what_excel_cannot_hold_is_refused(duck, tmp_path, monkeypatch, basket, message):
    monkeypatch.setattr(workbook, "MOST_ROWS", 6)
    path = tmp_path / "i.xlsx"
    path.write_text("before")
    with (
        duck.mine([list(basket)], min_count=1) as result,
        pytest.raises(apriori_sql.InputError, match=message),
    ):
        result.itemsets().save(path)
    assert path.read_text() == "before"
