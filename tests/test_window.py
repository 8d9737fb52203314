"""--time and --window."""

import random
from datetime import date, datetime, timedelta

import pytest
from databases import counts

import apriori_sql
from apriori_sql import InputError

START = datetime(2024, 1, 20)
# A column's type, its value at a step, and a span of five steps.
CLOCKS = [
    ("DATE", lambda step: (START + timedelta(days=step)).date(), "5d"),
    ("TIMESTAMP", lambda step: START + timedelta(hours=step), timedelta(hours=5)),
    ("SMALLINT", lambda step: step - 32768, 5),
]


@pytest.mark.parametrize(("type", "clock", "span"), CLOCKS, ids=[c[0] for c in CLOCKS])
def test_a_window_is_the_lines_after_its_start(every_db, type, clock, span):
    rng = random.Random(1)
    lines = [(n // 4, rng.choice("abcd"), n // 7) for n in range(80)]
    rows = [(tid, item, str(clock(step))) for tid, item, step in lines] + [(99, "a", None)]
    name = every_db.table(rows, ("tid", "item", "sold"))
    recent = every_db.table((tid, item) for tid, item, step in lines if step > 11 - 5)
    found = apriori_sql.mine(
        every_db.connection, table=name, time=f"CAST(sold AS {type})", window=span, min_count=1
    )
    with found, apriori_sql.mine(every_db.connection, table=recent, min_count=1) as expected:
        assert counts(found.itemsets()) == counts(expected.itemsets())


def test_a_window_ends_at_the_latest_line_that_is_kept(db):
    days = [date(2024, 2, 29), date(2024, 3, 1), date(2024, 3, 31), date(2030, 1, 1)]
    table = db.table([(n, n, day) for n, day in enumerate(days)], ("tid", "item", "day"))
    options = {"time": "day", "window": "1mo", "where": "item < 3", "min_count": 1}
    with apriori_sql.mine(db.connection, table=table, **options) as found:
        assert counts(found.itemsets()) == {frozenset([1]): 1, frozenset([2]): 1}


def test_a_window_does_not_copy_the_table(db):
    table = db.table([(1, "a", 7)], ("tid", "item", "day"))
    with apriori_sql.mine(db.connection, table=table, time="day", window=9) as found:
        assert "_window AS" in found.sql
        assert "_lines AS" not in found.sql


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"window": "9d"}, "--window needs --time"),
        ({"time": "day", "window": "0d"}, "longer than 0"),
        ({"time": "day", "window": "3M"}, "whole number with a unit"),
        ({"time": "day", "window": "9999999d"}, "at most 100,000 days"),
        ({"time": "day", "window": 9}, "needs a unit: 9d"),
        ({"time": "day", "window": "3m"}, "cannot be 3 minutes"),
        ({"time": "tid", "window": "9d"}, "must be a plain number"),
        ({"time": "item"}, "must be a date, a timestamp or a number"),
    ],
)
def test_a_span_must_suit_the_time(duck, options, message):
    table = duck.table([(1, "a", date(2024, 1, 1))], ("tid", "item", "day"))
    with pytest.raises(InputError, match=message):
        apriori_sql.mine(duck.connection, table=table, **options)
