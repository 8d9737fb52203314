"""The report as a reader uses it, in Chromium."""

import random
import shutil
from contextlib import contextmanager
from itertools import permutations

import duckdb
import pytest
from databases import DuckDatabase, missing

import apriori_sql

MARKUP = '</script><img src=x onerror="alert(1)"><a href="x">&amp;</a>'
ITEMS = ["bread", "Crème brûlée", "全脂牛奶", MARKUP, "a very long name " * 12 + "!", "$1 or $2"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        missing("needs chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("needs playwright")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@contextmanager
def opened(browser, path):
    """The page, which must log no error, raise no dialog and ask for nothing but itself."""
    events = []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.set_default_timeout(90_000)
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(error.stack))
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: events.append(request.url))
        page.goto(path.as_uri())
        yield settled(page)
    assert set(events) == {path.as_uri()}


def settled(page):
    page.evaluate("new Promise((resume) => setTimeout(resume))")
    page.wait_for_selector("body[aria-busy=false]")
    return page


@pytest.fixture(scope="module")
def report(browser, tmp_path_factory):
    chance, path = random.Random(3), tmp_path_factory.mktemp("report") / "r.html"
    lines = [
        (tid, item, "north" if tid % 3 else "south")
        for tid in range(120)
        for item in ITEMS
        if chance.random() < 0.5
    ]
    with duckdb.connect() as connection:
        table = DuckDatabase(connection).table(lines, ("tid", "item", "store"))
        with apriori_sql.mine(connection, table=table, by="store", min_support=0.15) as result:
            result.rules().save(path)
            rules = list(result.rules())
    with opened(browser, path) as page:
        yield page, rules


@pytest.fixture
def rules(report):
    return report[1]


@pytest.fixture
def page(report):
    report[0].evaluate("document.getElementById('filters').reset()")
    return settled(report[0])


def listed(page):
    """The rules in the table, on all its pages."""
    return settled(page).evaluate("""() => {
        const next = document.getElementById("next"), rows = [];
        const names = (cell) => [...cell.querySelectorAll("button")].map((b) => b.textContent);
        for (let more = true; more; more = !next.disabled, next.click()) {
            for (const row of document.querySelectorAll("#rows tbody tr")) {
                rows.push([...row.querySelectorAll(".name")].map(names));
            }
        }
        return rows;
    }""")


def shown(rules, test=lambda rule: True):
    best = sorted(rules, key=lambda r: (-r["lift"], r["antecedent"], r["consequent"], r["store"]))
    return [[[r["store"]], r["antecedent"], r["consequent"]] for r in best if test(r)]


def marks(page, chart):
    return settled(page).evaluate(f"document.getElementById('{chart}').data.at(-1).customdata")


def click_on(page, mark):
    """Plotly takes the pointer on a layer above its marks."""
    mark.evaluate("(mark) => mark.scrollIntoView({ block: 'center' })")
    box = mark.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_selector(".hoverlayer .hovertext")
    page.mouse.down()
    page.mouse.up()
    page.wait_for_selector("#clear")


def test_every_rule_is_listed_and_drawn_and_names_are_text(page, rules):
    assert listed(page) == shown(rules) and len(marks(page, "scatter")) == len(rules) > 30
    assert page.locator("img, a").count() == 0
    assert "</script><img" in page.locator("#items").text_content()
    assert "$1 or $2" in page.locator("#network").text_content()


def test_no_names_overlap_in_the_network(page):
    boxes = [tag.bounding_box() for tag in page.locator("#network .annotation rect.bg").all()]
    assert len(boxes) == len(ITEMS)
    for a, b in permutations(boxes, 2):
        assert not (
            a["x"] <= b["x"] < a["x"] + a["width"] and -b["height"] < b["y"] - a["y"] < a["height"]
        )


def test_search_ignores_case_and_accents(page, rules):
    page.fill("#search", "CREME 牛奶")
    both = {"Crème brûlée", "全脂牛奶"}
    expected = shown(rules, lambda rule: both <= {*rule["antecedent"], *rule["consequent"]})
    assert listed(page) == expected != []
    assert len(marks(page, "scatter")) == len(expected)
    page.fill("#search", "caviar")
    assert listed(page) == [] and page.locator(".chart.empty").count() == 4


def test_filters_add_up(page, rules):
    page.select_option("#segment", "north")
    page.select_option("#item", "bread")
    page.select_option("#side", "1")
    page.select_option("#measure", "confidence")
    page.fill("#bound", "55")
    expected = shown(
        rules,
        lambda r: r["store"] == "north" and "bread" in r["consequent"] and r["confidence"] >= 0.55,
    )
    assert listed(page) == expected != []
    assert len(marks(page, "matrix")) == len(expected)


def test_a_heading_sorts_both_ways(page, rules):
    counts = sorted(rule["count"] for rule in rules)
    for expected in (counts[::-1], counts):
        page.click("th[data-key=count]")
        cells = page.locator("#rows td[title=Baskets]").all_text_contents()
        assert [int(cell) for cell in cells] == expected[:10]
    page.reload()


def test_a_point_narrows_the_other_views(page):
    click_on(page, page.locator("#scatter .point").last)
    ((_, antecedent, consequent),) = listed(page)
    assert len(marks(page, "matrix")) == 1
    assert len(marks(page, "items")) == len(antecedent + consequent)


def test_a_drag_chooses_the_points_under_it(page, rules):
    area = page.locator("#scatter .nsewdrag")
    area.evaluate("(area) => area.scrollIntoView({ block: 'center' })")
    box = area.bounding_box()
    page.mouse.move(box["x"] + 1, box["y"] + 1)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 1, box["y"] + box["height"] / 2, steps=4)
    page.mouse.up()
    page.wait_for_selector("#clear")
    chosen = listed(page)
    inside = [rule["confidence"] for rule in rules if shown([rule])[0] in chosen]
    outside = [rule["confidence"] for rule in rules if shown([rule])[0] not in chosen]
    assert min(inside) > max(outside)


@pytest.mark.parametrize(
    "place", ["#items .point", "#network .annotation-text-g", "td.item button"]
)
def test_an_item_narrows_the_other_views(page, rules, place):
    if place.startswith("#items"):
        click_on(page, page.locator(place).first)
    else:
        page.locator(place).first.click()
    item = page.input_value("#item")
    expected = shown(rules, lambda rule: item in rule["antecedent"] + rule["consequent"])
    assert listed(page) == expected != []
    assert len(marks(page, "scatter")) == len(expected)
    assert set(marks(page, "network")) <= set(marks(page, "scatter"))


def test_a_levels_sql_is_highlighted_and_copies(page):
    stage = page.locator("details", has_text="Level 3").first
    stage.locator("summary").click()
    stage.locator("code .k").first.wait_for()
    stage.locator("button").click()
    stage.get_by_text("Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("-- ==== Level 3") and "CREATE" in copied


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.reload()
    assert settled(page).evaluate("document.documentElement.scrollWidth") == 375
    page.set_viewport_size({"width": 1280, "height": 720})


@pytest.mark.parametrize("kind", ["rules", "itemsets"])
def test_single_items_make_a_page_too(browser, duck, tmp_path, kind):
    with duck.mine([["tea"], ["tea"], ["milk"]], min_count=1) as result:
        getattr(result, kind)().save(tmp_path / "r.html")
    with opened(browser, tmp_path / "r.html") as page:
        assert page.locator("#nothing").is_visible() == (kind == "rules")
        assert page.locator("#items .point").count() == 2
        assert not page.locator("#network").is_visible()
