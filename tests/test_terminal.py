import io

import pytest
from rich.cells import cell_len
from rich.console import Console

from apriori_sql.output.terminal import print_rows
from apriori_sql.output.text import readable


def printed(rows, width, keep=()):
    console = Console(file=io.StringIO(), width=width)
    print_rows(console, rows.columns, rows.head(2), keep, rows.figures)
    return console.file.getvalue()


@pytest.mark.parametrize("width", [40, 80, 140])
def test_every_measure_and_all_of_a_name_fit_the_screen(duck, width):
    baskets = [["Z" * 150, "奶" * 40]] * 3 + [["tea"], ["奶" * 40]]
    with duck.mine(baskets, min_count=2, measure="all") as result:
        rules = result.rules()
        text, (best, _) = printed(rules, width, ["all"]), rules.head(2)
    assert max(map(cell_len, text.splitlines())) <= width
    assert (text.count("Z"), text.count("奶")) == (300, 80)
    for name in rules.columns[5:]:
        assert name in text.split() and readable(name, best[name]) in text.split()


def test_a_plain_result_is_one_table_that_breaks_between_items(duck):
    with duck.mine(
        [["root vegetables", "tropical fruit", "other vegetables"]], min_count=1
    ) as found:
        header, _, *lines = printed(found.rules(max_antecedent=1), 80).splitlines()
    assert header.split() == ["antecedent", "consequent", "count", "support", "confidence", "lift"]
    assert len(lines) == 3 and lines[2].split() == ["tropical", "fruit"]


def test_names_cannot_steer_the_terminal(duck):
    with duck.mine([["\x1b[2Jgone", "a [bold]b"]], min_count=1) as result:
        text = printed(result.itemsets(), 80)
    assert "\x1b" not in text and "\\x1b[2Jgone" in text and "a [bold]b" in text
