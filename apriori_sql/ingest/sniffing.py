"""Finds the delimiter, comments, title and header of a text file, from its first lines."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice, pairwise, takewhile

from ..errors import InputError, listing
from .delimited import Delimited
from .raw import SAMPLE_ROWS, Hints, Sample, question, sample_size
from .text import Syntax, Text, with_lists_quoted
from .vocabulary import (
    AMOUNTS,
    are_flags,
    are_positions,
    count_up,
    form,
    is_code,
    is_familiar,
    is_number,
    is_total,
)

# On a tie the earlier wins: a file with semicolons may have decimal commas.
DELIMITERS = "\t;,|"
# With no space after it, # starts an order number or a hashtag. Backticks are a Markdown fence.
COMMENT = r"(#(#| |\r?\n|$)|```)"
SAMPLE_CHARACTERS = 1 << 18
MAX_COLUMNS = 20_000
MAX_TITLE_ROWS = 12


def sniff(text: Text, hints: Hints, comment: str = COMMENT) -> Delimited:
    lines, skip = _first_lines(text, hints.skip or 0, comment), hints.skip or 0
    if declared := re.fullmatch(r'"?sep=(.)"?[,;\t]*\s*', "".join(lines[:1]), re.I):
        lines[0] = "\n"
    plain = [line for line in lines[skip:] if line.strip() and not re.match(comment, line)]
    # Order numbers such as "# 1001" would leave nothing but the header.
    has_comments = hints.comments and (len(plain) > 1 or not re.match(comment, "".join(lines[-1:])))
    plain = plain[:300] if has_comments else lines[skip : skip + 300]
    quoted = list(map(with_lists_quoted, plain))
    bare_lists = not hints.verbatim and len({*quoted} - {*plain}) >= len({*plain}) / 2
    delimiter = declared[1] if declared else _delimiter(text, quoted, hints.delimiter)
    syntax = Syntax(delimiter, comment if has_comments else None, bare_lists, hints.verbatim)

    rows, starts, end = [], [], skip
    for size, row in syntax.records(lines[skip:]):
        if row is not None:
            rows.append(row)
            starts.append(end)
        end += size
        if len(rows) > 20 + sample_size(len(row or ())):
            break
    if len(rows) > 2 and any("\n" in cell for cell in rows[-1]):
        # Its quote may close beyond the sample, or never.
        rows.pop()
    if not any(map(any, rows)):
        raise InputError(f"{text.name} is empty. There is nothing to read.")

    top, header = _start(rows, [*starts, end], hints)
    if hints.header is None and not hints.is_lookup and _has_two_headers(rows[top:]):
        raise text.fault(
            starts[top + 1] + 1,
            "has words above columns of numbers, as a row of units has. Remove it. If it names "
            f"the columns, give --skip {starts[top + 1]}, and if it is data, --header or "
            "--no-header.",
        )
    first = top + bool(header)
    sample = [row for row in rows[first:] if any(row) and not (header and row == rows[top])]
    widths = [len(row) for row in sample]
    usual, share = usual_width(widths)
    titles = rows[top] if header else [""] * (usual if share >= 0.9 else max(widths))
    if header and len(titles) > MAX_COLUMNS:
        raise InputError(
            f"{text.name} has {len(titles):,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Save it in the long layout."
        )
    above = [*starts, end][first]
    comments = sum(has_comments and bool(re.match(comment, line)) for line in lines[skip:above])
    titled = sum(map(any, rows[:top])) + sum(bool(line.strip()) for line in lines[:skip])
    return Delimited(
        text,
        syntax,
        titles[:MAX_COLUMNS],
        sample,
        header,
        starts[top] + 1 if header else None,
        above,
        Counter({"title row(s)": titled, "comment line(s)": comments}),
        # DuckDB counts the lines that it skips by their quotes, and by one kind of line end.
        irregular=bare_lists
        or any(line.count('"') % 2 for line in lines[:above])
        or len({line[len(line.rstrip("\r\n")) :] for line in lines[:above]}) > 1,
    )


def usual_width(widths: Iterable[int]) -> tuple[int, float]:
    """The commonest width, the larger on a tie, and the share of rows that have it."""
    counts = Counter(widths)
    width = max(counts, key=lambda width: (counts[width], width), default=0)
    return width, counts[width] / counts.total() if counts else 1


def _first_lines(text: Text, skip: int, comment: str) -> list[str]:
    lines, size, filled = [], 0, 0
    for line in text.lines():
        lines.append(line)
        if len(lines) > skip and line.strip() and (filled or not re.match(comment, line)):
            size, filled = size + len(line), filled + 1
        if filled >= SAMPLE_ROWS or (size > SAMPLE_CHARACTERS and filled >= 20):
            break
    return lines


def _delimiter(text: Text, lines: list[str], given: str | None) -> str:
    """The csv module's sniffer gives up on lines of different lengths, as baskets are."""
    scores = {mark: _score(lines, mark) for mark in DELIMITERS}
    best = max(scores, key=lambda mark: scores[mark])
    if given is not None:
        # One that the header lacks separates the items inside a cell.
        if lines and given not in lines[0] and scores[best] == (len(lines), len(lines)):
            return best
        if len(given) != 1 or given in '"\r\n':
            raise InputError(f"--delimiter {given!r}: for a file it must be one character.")
        return given
    spaced = [line.split() for line in lines if " " in line.strip()]
    numeric = [line for line in lines if all(map(str.isdecimal, line.split()))]
    if len(numeric) > len(lines) / 2 and any(" " in line.strip() for line in numeric):
        return " "
    if scores[best][0] > len(lines) / 10 or len(spaced) <= len(lines) / 2:
        return best if scores[best][0] else ","
    if any(line.lstrip().startswith('"') for line in lines):
        return ","
    if re.search(r"(?i)\.dat(\.\w+)?$", text.name):
        return " "
    readings = {"--delimiter ' '": listing(spaced[0]), "--delimiter ,": " ".join(spaced[0])}
    raise question("A line with spaces may be one item or several.", readings)


def _score(lines: list[str], delimiter: str) -> tuple[int, int]:
    """How many rows the delimiter splits, and how many of them into the same number of cells."""
    if not any(delimiter in line for line in lines):
        return 0, 0
    if delimiter == "\t":
        # A tab that only pads a cell does not split it.
        lines = [re.sub(r"^\t+(?=.*[,;])|\t+(?=[,;\r\n])|(?<=[,;])\t+", "", s) for s in lines]
    widths = [len(row) for _, row in Syntax(delimiter).records(lines) if row and len(row) > 1]
    return len(widths), widths.count(usual_width(widths)[0])


def _start(rows: Sample, starts: list[int], hints: Hints) -> tuple[int, bool | None]:
    """The place of the first row below any title, and whether it is a header."""
    places = [place for place, row in enumerate(rows) if any(row)]

    def is_header(place: int) -> bool | None:
        body = [row for row in rows[place + 1 :] if any(row) and row != rows[place]]
        return _is_header(rows[place], body, hints)

    if hints.header is not False and hints.skip is None:
        width, _ = usual_width(_filled(rows[place]) for place in places[1:])
        for place in islice(places, MAX_TITLE_ROWS):
            # A title is narrower than the header, or set apart from it.
            widest = max(map(_filled, rows[:place]), default=0) if any(rows[place - 1]) else 0
            is_wider = _filled(rows[place]) >= max(2, width - 1, widest + 1)
            # Baskets share their items, and a title names none.
            shared = {cell for row in rows[:place] for cell in row[1:] if cell} & {*rows[place]}
            if is_wider and all(map(is_familiar, shared)) and is_header(place):
                return place, True
    top = places[0] if hints.skip is not None else _below_title(rows, places, starts)
    header = is_header(top) if hints.header is None else hints.header
    return top, True if hints.needs_header and hints.header is None else header


def _has_two_headers(rows: Sample) -> bool:
    """Whether the first two rows have words where all the others have amounts."""
    if len(rows) < 4 or rows[0] == rows[1] or is_code("".join(rows[1][:1])):
        return False
    places = [place for place, cell in enumerate(rows[1]) if place and cell]

    def are_amounts(part: Sample) -> set[bool]:
        cells = {row[place] for row in part for place in places if place < len(row)}
        return {form(cell) in AMOUNTS for cell in cells if cell}

    is_table = len(places) > 1 and len(rows[0]) == len(rows[1]) == len(rows[2])
    return is_table and are_amounts(rows[:2]) == {False} and are_amounts(rows[2:]) == {True}


def _below_title(rows: Sample, places: list[int], starts: list[int]) -> int:
    """With no header to go by, a title is above the only blank line, or marked as a comment is."""
    marked = [place for place in places if re.match(r"(#|%|//)\D", rows[place][0])]
    gaps = [place for place in places[1:] if not any(rows[place - 1])]
    leading = list(takewhile(marked.__contains__, places))
    if marked and marked == leading != places:
        top = places[len(marked)]
    elif len(gaps) == 1 and gaps[0] in places[:5]:
        top = gaps[0]
    else:
        return places[0]
    title = [rows[place] for place in places if place < top]
    cells = {cell for row in title for cell in row if cell}
    if all(map(is_number, cells)) or cells & {cell for row in rows[top:] for cell in row}:
        return places[0]
    if any(_filled(row) == 1 and " " in "".join(row) for row in title):
        return top
    readings = {f"--skip {starts[top]}": rows[top], "--skip 0": title[0]}
    raise question(
        "The first line may be a title or data.",
        {option: f"starts at {listing(filter(None, row))}" for option, row in readings.items()},
    )


def _is_header(row: list[str], body: Sample, hints: Hints) -> bool | None:
    """A header spans the table, and is unlike the cells below it. None if that cannot be told."""
    cells = [cell for cell in row if cell]
    if _folded(cells) & _folded(name for name in hints.names if not name.isdecimal()):
        return True
    below = {cell for other in body for cell in other}
    recurs = any(cell in below and not (is_number(cell) or is_total(cell)) for cell in cells)
    familiar = 0 if recurs else sum(map(is_familiar, cells))
    # The columns of numbers, dates, ids or lists, and those of them that have a word on top.
    coded = {p: found for p, cell in enumerate(row) if cell and (found := _codes(body, p))}
    named = [
        place
        for place, codes in coded.items()
        if form(row[place]) == "word" or (all(map(is_number, codes)) and not is_code(row[place]))
    ]
    keyed = 0 in named and is_familiar(row[0])
    if hints.is_lookup:
        # A header taken for a pair matches no item, but a pair taken for a header would be lost.
        return familiar > 1 or keyed or any(named)
    if any(form(coded[place][0]) == "[" for place in named):
        return True

    width = len(cells) + (not row[0])
    spans = width > 1 and sum(_filled(other) > width for other in body) <= len(body) / 10
    is_table = spans and usual_width(map(len, body))[1] >= 0.9
    is_full = spans and usual_width(map(_filled, [row, *body]))[1] >= 0.9
    if is_table and are_positions(cells):
        # pandas leaves the title of its index blank, and pads numbers to 2.0.
        padded = body and not any(other[-1].isdecimal() for other in body)
        return True if not row[0] or padded else None
    if familiar > len(cells) / 2 and (spans or (keyed and width > 1)):
        return True
    if spans and not recurs and count_up([c for c in cells if re.fullmatch(r"\D+\d+", c)]):
        return True
    later = {cell for other in body for cell in other[1:] if cell}
    marks = set(map(form, later))
    # Baskets have no gaps between their items, and an item may come first or later.
    gaps = any(not a and b for other in body for a, b in pairwise(other))
    moves = len(named) == width and later & {*coded[0]} and not are_flags(marks)
    if moves and spans and not (is_full or gaps or familiar):
        return None
    flags = width > 2 and are_flags(marks) and not are_flags(map(form, row[1:]))
    amounts = marks <= {"yes", "no", "number"} and not any(map(is_code, row[1:]))
    if is_table and marks and (keyed or flags or amounts):
        return True
    indexed, confirmed = not row[0] and _codes(body, 0), familiar and is_full and not coded
    if is_table and not recurs and (len(named) > len(coded) / 2 or indexed or confirmed):
        return True
    if recurs or len(named) < len(coded):
        return False
    # Among many baskets, one of several items that no other has is odd.
    odd = familiar == len(cells) or (spans and (gaps or (width > 2 and len(body) > 20)))
    return None if odd or is_full else False


def _codes(body: Sample, place: int) -> list[str]:
    """The cells of a column, if they are all numbers, dates, ids or lists."""
    cells = dict.fromkeys(row[place] for row in body if place < len(row) and row[place])
    said = [cell for cell in cells if cell == "0" or form(cell) != "no"]
    return said if all(is_code(cell) or form(cell) == "[" for cell in said) else []


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _folded(names: Iterable[str]) -> set[str]:
    return {name.casefold() for name in names}
