"""Finds where the data of a text file starts: below its title and its header, if it has them."""

import re
from collections.abc import Collection
from itertools import takewhile

from . import clues
from .grid import Sample

MAX_TITLE_ROWS = 12


def find_header(rows: Sample, names: Collection[str]) -> tuple[int, bool | None]:
    """The place of the first row below any title, and whether it is a header.

    `rows` includes blank ones. `names` are columns that the user has named.
    """
    places = [place for place, row in enumerate(rows) if any(row)]
    width, _ = clues.usual(clues.filled(rows[place]) for place in places[1:])
    for number, place in enumerate(places[:MAX_TITLE_ROWS]):
        row, body = rows[place], [rows[later] for later in places[number + 1 :]]
        above = [rows[earlier] for earlier in places[:number]]
        set_apart = number > 0 and not any(rows[place - 1])
        if not set_apart and any(clues.filled(title) >= clues.filled(row) for title in above):
            continue
        if clues.filled(row) >= max(2, width - 1) and is_header(row, body, names):
            return place, True
    start = next((p for p in places if p >= _below_caption(rows, places)), places[0])
    return start, is_header(rows[start], [rows[later] for later in places if later > start], names)


def _below_caption(rows: Sample, places: list[int]) -> int:
    """With no header to go by, a title is comments, or unique phrases and then a blank line."""
    comments = list(takewhile(lambda place: rows[place][0].startswith("# "), places))
    if comments:
        return comments[-1] + 1
    gap = next((place + 1 for place in places[:4] if place + 1 not in places[:5]), len(rows))
    above = [[cell for cell in row if cell] for row in rows[:gap] if any(row)]
    below = {cell for row in rows[gap:] for cell in row}
    if not all(len(row) == 1 and row[0] not in below and " " in row[0] for row in above):
        return 0
    # Two plain words may be a rare item, unless the blank line is the only one among many rows.
    only_gap = len(places) > 20 and places[-1] - places[len(above)] + 1 == len(places) - len(above)
    return gap if only_gap or any(re.search(r"[:\d]|( .*){2}", row[0]) for row in above) else 0


def is_header(row: list[str], body: Sample, names: Collection[str]) -> bool | None:
    """None if nothing speaks for either."""
    cells = [cell for cell in row if cell]
    if {cell.casefold() for cell in cells} & {n.casefold() for n in names if not n.isdecimal()}:
        return True
    if clues.are_positions(row) and not any(map(clues.is_number, clues.column(body, 1))):
        return bool(body)
    below = {cell for other in body if other != row for cell in other}
    recurs = any(cell in below and not clues.is_number(cell) for cell in cells)
    common = sum(map(clues.is_common_name, cells))
    if common > (len(cells) / 2 if clues.is_ragged(body) else 0) and not recurs:
        return True
    marks = [cell for other in body for cell in other[1:] if cell]
    if len(row) > 2 and marks and clues.are_flags(marks) and not clues.are_flags(row[1:]):
        return True
    if recurs or row in body:
        return False
    # A word above a column of numbers, dates or codes names it.
    if body and clues.filled(row) > max(map(len, body)):
        return None
    words = codes = alike = 0
    for place, cell in enumerate(row):
        column = [c for c in clues.column(body, place) if c.lower() not in clues.NO_NUMBER]
        if cell and len(column) >= len(body) / 2 and column and all(map(clues.is_code, column)):
            if not clues.has_digit(cell) and cell.lower() not in clues.NO_NUMBER:
                words += 1
            elif all(map(clues.is_number, column)) and not clues.is_number(cell):
                codes += 1
            else:
                alike += 1
    if words > alike or (codes > 1 and not alike):
        return True
    if marks and all(map(clues.is_number, marks)) and not any(map(clues.has_digit, row[1:])):
        return True if len(cells) > 1 else None
    return False if alike else None
