"""The report as a reader uses it, in Chromium: on a desktop, on a phone and on paper."""

import csv
import math
import random
import re
import shutil
from contextlib import contextmanager
from itertools import combinations

import duckdb
import pytest
from databases import DuckDatabase, missing
from pages import ANALYSES, brands
lazy from playwright.sync_api import sync_playwright

import apriori_sql
from apriori_sql.output.report import page as report_page

MARKUP = '</script><img src=x onerror="alert(1)"><a href="x">&amp;</a>'
FORMULA = '=1+1;@SUM("a")'
ITEMS = ["bread", "Crème brûlée", "全脂牛奶", MARKUP, "a very long name " * 12 + "!", FORMULA]
STORES = ["north", "south", "__proto__"]
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
# A4 inside the page's margins.
PAPER = {"viewport": {"width": 703, "height": 1032}}


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        missing("needs chromium")
    try:
        starting = sync_playwright()
    except ImportError:
        missing("needs playwright")
    with starting as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@contextmanager
def opened(browser, path, **device):
    """The page, which must log no error, raise no dialog and ask for nothing but itself."""
    events = []
    with browser.new_context(
        permissions=["clipboard-read", "clipboard-write"], **device
    ) as context:
        page = context.new_page()
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(error.stack))
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: events.append(request.url))
        page.goto(path.as_uri())
        yield drawn(page)
    assert set(events) == {path.as_uri()}


def drawn(page):
    page.wait_for_selector("body[aria-busy=false]")
    return page


def mined(path, **options):
    chance = random.Random(3)
    lines = [
        (tid, item, STORES[tid % 3], 1234.5)
        for tid in range(180)
        for item in ITEMS
        if chance.random() < 0.5
    ]
    with duckdb.connect() as connection:
        table = DuckDatabase(connection).table(lines, ("tid", "item", "store", "price"))
        options |= {"table": table, "by": "store", "min_support": 0.15}
        with apriori_sql.mine(connection, **options) as result:
            result.rules().save(path)
            rules = result.rules()
            return sorted(rules, key=lambda r: (-r["lift"], *names_of(r)[1:], r["store"]))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("report") / "r.html"


@pytest.fixture(scope="module")
def rules(path):
    """Best first."""
    return mined(path)


@pytest.fixture(scope="module")
def desktop(browser, path, rules):
    with opened(browser, path) as page:
        yield page


@pytest.fixture
def page(desktop):
    desktop.evaluate("location.hash = ''")
    desktop.reload()
    return drawn(desktop)


@pytest.fixture
def phone(browser, path, rules):
    with opened(browser, path, **PHONE) as page:
        yield page


def names_of(rule):
    return [[rule["store"]], rule["antecedent"], rule["consequent"]]


def items_of(rule):
    return rule["antecedent"] + rule["consequent"]


def shown(rules, test=lambda rule: True):
    return [names_of(rule) for rule in rules if test(rule)]


def rows_in(page, table):
    return page.locator(f"{table} tbody tr").evaluate_all("""(rows) => rows.map((row) =>
        [...row.querySelectorAll(".name")].map((cell) =>
            [...cell.querySelectorAll("button")].map((name) => name.textContent)))""")


def listed(page):
    """The rules in the table, on all its pages."""
    rows = rows_in(page, "#rows")
    while page.get_attribute("#next", "aria-disabled") == "false":
        page.dispatch_event("#next", "click")
        rows += rows_in(page, "#rows")
    return rows


def told(rule):
    """How a mark's tooltip starts."""
    return f"{' + '.join(rule['antecedent'])} → {' + '.join(rule['consequent'])}\n{rule['store']}\n"


def rule_of(mark, rules):
    title = mark.get_attribute("title")
    (rule,) = (rule for rule in rules if title.startswith(told(rule)))
    return rule


def marked(page, marks, rules):
    found = [rule_of(mark, rules) for mark in page.locator(marks).all()]
    return shown(rules, found.__contains__)


def bound(page, measure, typed):
    page.select_option("#measure", measure)
    page.fill("#bound", typed)


def choose_store(page, store):
    page.locator("#segments").get_by_text(store).click()


def is_in_sight(target):
    """Whether its middle is on the screen, with nothing over it."""
    return target.evaluate("""(target) => {
        const { x, y, width, height } = target.getBoundingClientRect();
        return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


def sticking_out(page, parts):
    """Those that reach past the sides of the page."""
    return page.locator(parts).evaluate_all("""(parts) => parts.filter((part) => {
        const { left, right } = part.getBoundingClientRect();
        return left < -1 || right > document.documentElement.clientWidth + 1;
    }).map((part) => part.outerHTML)""")


def assert_nothing_overlaps(page):
    marks = page.locator("#network button")
    boxes = marks.evaluate_all("(all) => all.map((one) => one.getBoundingClientRect().toJSON())")
    assert len(boxes) > len(ITEMS)
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        assert min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) <= 0


def saved(page):
    with page.expect_download() as download:
        page.click("#save")
    with open(download.value.path(), encoding="utf-8-sig", newline="") as file:
        return download.value.suggested_filename, list(csv.DictReader(file))


def test_every_rule_is_listed_and_names_are_text(page, rules):
    assert listed(page) == shown(rules) and len(rules) > 50
    assert page.locator("img, a").count() == 0
    for picture in ("#items", "#network", "#matrix", "#beside"):
        assert MARKUP in page.text_content(picture)
    assert_nothing_overlaps(page)


@pytest.mark.parametrize("typed", ["CREME 牛奶", "crème, 牛奶", "牛奶 and brulee"])
def test_search_takes_a_list_and_ignores_case_and_accents(page, rules, typed):
    page.fill("#search", typed)
    both = {"Crème brûlée", "全脂牛奶"}
    assert listed(page) == shown(rules, lambda rule: both <= {*items_of(rule)}) != []


def test_choices_add_up_in_every_view_and_outlive_a_reload(page, rules):
    choose_store(page, "north")
    page.select_option("#item", "bread")
    page.select_option("#side", "consequent")
    bound(page, "confidence", "55")
    expected = shown(
        rules,
        lambda r: r["store"] == "north" and "bread" in r["consequent"] and r["confidence"] >= 0.55,
    )
    for _ in range(2):
        assert listed(page) == expected != []
        assert marked(page, "#network .dot", rules) == expected
        assert marked(page, "#matrix button", rules) == expected
        page.reload()
        assert drawn(page).input_value("#item") == "bread"
    page.click("#clear")
    assert listed(page) == shown(rules)


def test_the_network_is_of_any_choice(page, rules):
    bound(page, "support", "27")
    assert (
        marked(page, "#network .dot", rules) == shown(rules, lambda r: r["support"] >= 0.27) != []
    )


def test_the_side_goes_with_its_item(page, rules):
    page.select_option("#item", "bread")
    page.select_option("#side", "consequent")
    page.select_option("#item", "")
    page.locator("td.item button").first.click()
    item = rules[0]["antecedent"][0]
    assert listed(page) == shown(rules, lambda rule: item in items_of(rule))


def test_a_choice_that_leaves_nothing_offers_one_that_works(page, rules):
    bound(page, "lift", "50")
    assert listed(page) == [] and page.locator(".picture:empty").count() == 4
    page.click("#ways-out button")
    least = math.floor(rules[0]["lift"] * 10) / 10
    assert float(page.input_value("#bound")) == least
    assert listed(page) == shown(rules, lambda rule: rule["lift"] >= least)


def test_a_heading_sorts_both_ways(page, rules):
    counts = sorted(rule["count"] for rule in rules)
    for expected in (counts[::-1], counts):
        page.click("th[data-key=count]")
        cells = page.locator("#rows td[title=Baskets]").all_text_contents()
        assert [int(cell) for cell in cells] == expected[:10]


def test_a_drag_and_a_bound_both_apply(page, rules):
    frame = page.locator("#scatter .frame")
    frame.evaluate("(frame) => frame.scrollIntoView({ block: 'center' })")
    box = frame.bounding_box()
    page.mouse.move(box["x"] + 1, box["y"] + 1)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 1, box["y"] + box["height"] * 0.7, steps=4)
    page.mouse.up()
    least = float(re.search(r"Confidence ([\d.]+)%", page.text_content("#chosen"))[1]) / 100
    inside = [rule for rule in rules if rule["confidence"] >= least]
    assert listed(page) == shown(inside) != shown(rules)
    bound(page, "count", "12")
    assert listed(page) == shown(inside, lambda rule: rule["count"] >= 12) != shown(inside)


def test_a_cell_shows_its_rule_on_the_screen(page, rules):
    for cell in page.locator("#matrix button").all()[:2]:
        cell.click()
        assert rows_in(page, "#sheet") == [names_of(rule_of(cell, rules))]
        assert is_in_sight(page.locator("#sheet tr")) and is_in_sight(cell)


def test_two_segments_stand_side_by_side(page, rules):
    page.select_option("#item", "bread")
    choose_store(page, "south")
    choose_store(page, "north")
    stores = page.locator("#beside thead span").all_text_contents()
    assert sorted(stores) == ["north", "south"]
    shares, *lines = page.locator("#beside tbody tr").all()
    assert lines and "Baskets with bread" in shares.text_content()
    for place, store in enumerate(stores):
        own = {told(rule): rule for rule in rules if rule["store"] == store}
        rule = next(rule for rule in own.values() if rule["antecedent"] == ["bread"])
        share = rule["support"] / rule["confidence"]
        assert shares.locator("td").nth(place).inner_text() == f"{share:.2%}"
        for line in lines:
            name = line.locator("th").get_attribute("title").replace("\n", " ")
            rule = own.get(f"{name}\n{store}\n")
            expected = f"{rule['confidence']:.1%}Lift {rule['lift']:.2f}" if rule else "–"
            assert line.locator("td").nth(place).text_content() == expected


def test_the_choice_is_saved_for_a_spreadsheet(page, rules):
    bound(page, "lift", "1")
    page.click("th[data-key=count]")
    expected = sorted((rule for rule in rules if rule["lift"] >= 1), key=lambda r: -r["count"])
    name, rows = saved(page)
    assert name == "rules.csv" and list(rows[0]) == list(rules[0]) and len(rows) > 10
    for row, rule in zip(rows, expected, strict=True):
        assert row["store"] == rule["store"]
        for column in list(rule)[3:]:
            assert float(row[column].replace("∞", "inf")) == pytest.approx(rule[column], rel=1e-14)
        for side in ("antecedent", "consequent"):
            assert row[side].replace("'", "") == ", ".join(rule[side])
    cells = {row["antecedent"] for row in rows}
    assert "'=1+1;'@SUM(\"a\")" in cells and not any(cell.startswith("=") for cell in cells)


def test_a_file_saved_from_a_selection_says_so(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(report_page, "ROOM", 30)
    mined(tmp_path / "r.html")
    with opened(browser, tmp_path / "r.html") as page:
        name, rows = saved(page)
        assert name == "rules-selection.csv" and f"{len(rows)} of the" in page.inner_text(
            "#selection"
        )


@pytest.mark.parametrize("part", ["#rows td.item", "#items", "#network", "#matrix", "#segments"])
def test_the_focus_stays_after_enter(page, part):
    target = page.locator(f"{part} button").first
    value = target.get_attribute("value")
    target.press("Enter")
    focused = page.locator(":focus")
    assert focused.get_attribute("value") == value and is_in_sight(focused)


def test_the_focus_never_hides_under_the_filter_bar(page):
    page.locator("#items button").last.focus()
    for _ in range(45):
        page.keyboard.press("Shift+Tab")
        assert is_in_sight(page.locator(":focus"))


def test_a_levels_sql_is_highlighted_and_copies(page):
    stage = page.locator("details", has_text="Level 3").first
    stage.locator("summary").click()
    stage.locator("code .k").first.wait_for()
    stage.locator("button").click()
    stage.get_by_text("Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("-- ==== Level 3") and "CREATE" in copied


def test_everything_fits_a_phone(phone):
    assert phone.evaluate("document.documentElement.scrollWidth") == 375
    assert sticking_out(phone, "#rows td, figure *") == []
    assert phone.locator("#matrix thead th").count() == len(ITEMS)
    assert_nothing_overlaps(phone)


def test_a_tap_shows_its_rules(phone, rules):
    for marks in ("#matrix button", "#network .dot", "#beside button"):
        mark = phone.locator(marks).first
        mark.tap()
        assert rows_in(phone, "#sheet") == [names_of(rule_of(mark, rules))]
        assert is_in_sight(phone.locator("#sheet-title"))
        phone.locator("#sheet").get_by_text("Close").tap()

    frame = phone.locator("#scatter .frame")
    x, y = map(int, re.findall(r"\d+", frame.locator("path").last.get_attribute("d"))[:2])
    box = frame.bounding_box()
    frame.tap(position={"x": box["width"] * x / 1000, "y": box["height"] * y / 1000})
    assert names_of(rules[0]) in rows_in(phone, "#sheet")

    for marks in ("#items button", "#network .tag[aria-pressed=false]"):
        phone.locator("#sheet").get_by_text("Close").tap()
        mark = phone.locator(marks).first
        item = mark.get_attribute("title")
        mark.tap()
        expected = [names_of(rule) for rule in rules if item in items_of(rule)]
        assert listed(phone) == expected and rows_in(phone, "#sheet") == expected[:20]


@pytest.mark.parametrize("options", [{}, {"value": "price", "measure": "all"}])
def test_paper_has_whole_tables_and_the_choice_in_words(browser, tmp_path, options):
    rules = mined(tmp_path / "r.html", **options)
    with opened(browser, tmp_path / "r.html", **PAPER) as page:
        bound(page, "lift", "1")
        page.emulate_media(media="print")
        page.locator("#rows tbody tr").nth(10).wait_for()
        assert rows_in(page, "#rows") == shown(rules, lambda rule: rule["lift"] >= 1)[:50]
        assert sticking_out(page, "body *") == []
        assert_nothing_overlaps(page)
        assert "Lift ≥ 1" in page.inner_text("#status")
        assert not page.is_visible("#sql") and not page.is_visible("#search")


def test_printing_lengthens_the_table_only_while_it_lasts(page):
    page.evaluate("onbeforeprint = () => (printed = document.querySelector('#range').textContent)")
    assert page.pdf(format="A4").startswith(b"%PDF")
    assert page.evaluate("printed").startswith("1 to 50 of") and len(rows_in(page, "#rows")) == 10


@pytest.mark.parametrize("kind", ["rules", "itemsets"])
def test_single_items_make_a_page_too(browser, duck, tmp_path, kind):
    with duck.mine([["tea"], ["tea"], ["milk"]], min_count=1) as result:
        getattr(result, kind)().save(tmp_path / "r.html")
    with opened(browser, tmp_path / "r.html") as page:
        assert page.is_visible("#nothing") == (kind == "rules")
        assert page.locator("#items button").count() == 2
        assert not page.is_visible("#network")


@pytest.mark.parametrize(("command", "options", "picture"), ANALYSES)
def test_an_analysis_has_a_page_from_the_same_parts(
    browser, duck, tmp_path, command, options, picture
):
    with getattr(apriori_sql, command)(duck.connection, **brands(duck), **options) as rows:
        rows.save(tmp_path / "r.html")
        columns, length = rows.columns, len(rows)
    with opened(browser, tmp_path / "r.html", **PHONE) as page:
        (_, lines), table = saved(page), listed(page)
        assert list(lines[0]) == columns and len(lines) == len(table) == length
        assert [figure.get_attribute("id") for figure in page.locator("figure").all()] == [picture]
        assert sticking_out(page, "#rows td, figure *") == []
        page.locator(".dot, .span").first.tap()
        assert rows_in(page, "#sheet") == table[:1]


def test_an_items_companions_come_in_their_order(browser, duck, tmp_path):
    with apriori_sql.related(duck.connection, **brands(duck)) as rows:
        rows.save(tmp_path / "r.html")
        expected = [[["milk"], [row["related"]]] for row in rows if row["item"] == "milk"]
    with opened(browser, tmp_path / "r.html") as page:
        page.select_option("#item", "milk")
        assert listed(page) == expected and len(expected) == 3
