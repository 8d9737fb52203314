"""CSV and its relatives. DuckDB's own detection can drop rows, so it is told everything."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import compress, islice, zip_longest
lazy from _csv import Reader

from ..engines.duckdb import DuckDB
from ..errors import InputError
from ..options import Reading
from ..statements import Column, Select, Table
from . import clues
from .grid import SAMPLE_ROWS, Grid, Sample, distinct_names, sample_size
from .headers import find_header
from .text import Text

# On a tie the earlier wins: a file with semicolons may have decimal commas.
DELIMITERS = "\t;,|"
SAMPLE_CHARACTERS = 1 << 18
# DuckDB's limit. A line this long holds over 100,000 items.
MAX_LINE = 2_000_000
MAX_COLUMNS = 20_000
_FORMATS = {",": "CSV", "\t": "TSV", " ": "space-separated text"}


@dataclass(frozen=True)
class Delimited:
    text: Text
    delimiter: str
    header: bool | None
    # The cells of the header, or blanks.
    titles: list[str]
    sample: Sample
    title_rows: int = 0
    # What comes before the data. A quoted cell may span lines, so the two can differ.
    skipped_rows: int = 0
    skipped_lines: int = 0

    def grid(self, engine: DuckDB) -> Grid:
        names = distinct_names(self.titles)
        places = {name: place for place, name in enumerate(names, 1)}
        filled = map(any, zip_longest(self.titles, *self.sample))
        used = dict(compress(places.items(), filled))
        shown = used if self.header or len(used) == 2 else places
        sample = self.sample
        if shown != places:
            kept = set(shown.values())
            sample = [[c for p, c in enumerate(row, 1) if p in kept or c] for row in sample]
        format = _FORMATS.get(self.delimiter, f"text split at {self.delimiter!r}")
        return Grid(
            self._table(engine, list(names), list(shown)),
            [Column(name, "VARCHAR", "text") for name in shown],
            lambda: sample,
            facts=(f"{self.text.encoding} {format}" if self.text.encoding else format,),
            titles=names,
            header=self.header,
            untyped=True,
            title_rows=self.title_rows,
            delimiter=self.delimiter,
            places=shown,
            ragged=self._ragged(engine),
            bare=partial(self._bare, engine, list(names), list(shown)),
        )

    def _table(self, engine: DuckDB, names: list[str], shown: list[str]) -> Select:
        dialect = engine.dialect
        quoted = [dialect.quote(name) for name in shown]
        file = self._read_csv(engine, names, self.delimiter, '"', self.skipped_rows)
        titles = dict(zip(names, self.titles, strict=True))
        # Files that were joined end to end repeat their header.
        repeat = " AND ".join(
            f"suffix({dialect.quote(name)}, {dialect.literal(titles[name])}) AND "
            f"trim({dialect.quote(name)}, chr(65279) || ' ') = {dialect.literal(titles[name])}"
            for name in [name for name in shown if titles[name]][:8]
        )
        return dialect.step(
            "layouts/text_table",
            cells=list(map(self._trimmed, quoted)),
            file=file,
            first=quoted[0],
            all=", ".join(quoted),
            header=repeat or None,
        )

    def _bare(
        self, engine: DuckDB, names: list[str], shown: list[str], untrimmed: Collection[str]
    ) -> Select:
        quote = engine.dialect.quote
        cells = [quote(n) if n in untrimmed else self._trimmed(quote(n)) for n in shown]
        file = self._read_csv(engine, names, self.delimiter, '"', self.skipped_rows)
        return engine.dialect.select(file, cells)

    def _trimmed(self, name: str) -> str:
        padding = ", ' \t\xa0'" if self.text.has_tabs and self.delimiter != "\t" else ""
        return f"nullif(trim({name}{padding}), '') AS {name}"

    def _ragged(self, engine: DuckDB) -> Select:
        literal, mark = engine.dialect.literal, re.escape(self.delimiter)
        line = "replace(line, chr(9), ' ')" if self.text.has_tabs and mark != "\\\t" else "line"
        return engine.dialect.step(
            "layouts/text_lines",
            file=self.lines(engine),
            line=f"trim({line})" if self.delimiter == " " else line,
            delimiter=literal(self.delimiter),
            cell=literal(f'( *"(?:[^"]|"")*" *|[^{mark}]*){mark}'),
            blank=literal(f'[\\s\xa0"{mark}]*'),
        )

    def lines(self, engine: DuckDB) -> Table:
        return self._read_csv(engine, ["line"], "", "", self.skipped_lines)

    def _read_csv(
        self, engine: DuckDB, names: list[str], delimiter: str, quote: str, skip: int
    ) -> Table:
        literal = engine.dialect.literal
        columns = ", ".join(f"{literal(name)}: 'TEXT'" for name in names)
        return Table(
            f"read_csv({self.text.reading(engine)}, auto_detect = false, header = false, "
            f"skip = {skip}, delim = {literal(delimiter)}, quote = '{quote}', escape = '{quote}', "
            f"comment = '', columns = {{{columns}}})"
        )


def sniff(text: Text, options: Reading, is_lookup: bool = False) -> Delimited:
    lines = _first_lines(text)
    declared = re.fullmatch(r'"?sep=(.)"?[,;\t]*\s*', lines[0], re.I) if lines else None
    if declared:
        lines[0] = "\n"
    delimiter = declared[1] if declared else _delimiter(text, lines, options)
    reader = records(lines, delimiter)
    rows, ends = [], [0]
    for row in reader:
        rows.append(cleaned(row, delimiter))
        ends.append(reader.line_num)
        if len(rows) > 20 + sample_size(len(row)):
            break
    if len(rows) > 2 and any("\n" in cell for cell in rows[-1]):
        # Its quote may close beyond the sample, or never.
        rows.pop()
    if not any(map(any, rows)):
        raise InputError(f"{text.name} is empty. There is nothing to read.")
    start, header = find_header(rows, [*options.tid, *options.by_columns, options.item or ""])
    if options.header is not None and options.header != header:
        header = options.header
        start = start if header else next(place for place, row in enumerate(rows) if any(row))
    if header is None and options.layout == "onehot":
        header = True
    if is_lookup and header is None:
        # A header taken for a pair matches no item, and a pair taken for a header would be lost.
        header = False
    first = start + bool(header)
    sample = [row for row in rows[first:] if any(row) and not (header and row == rows[start])]
    widths = [len(row) for row in sample]
    usual, share = clues.usual(widths)
    titles = rows[start] if header else [""] * (usual if share >= 0.9 else max(widths))
    if len(titles) > MAX_COLUMNS:
        if header:
            raise InputError(
                f"{text.name} has {len(titles):,} columns, and the limit is {MAX_COLUMNS:,}. "
                "Save it in the long layout."
            )
        titles = titles[:MAX_COLUMNS]
    title_rows = sum(map(any, rows[:start]))
    return Delimited(text, delimiter, header, titles, sample, title_rows, first, ends[first])


def records(lines: Iterable[str], delimiter: str, strict: bool = False) -> Reader:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def cleaned(row: list[str], delimiter: str) -> list[str]:
    cells = [cell.strip() for cell in row]
    return [cell for cell in cells if cell] if delimiter == " " else cells


def bounded_lines(text: Text) -> Iterator[str]:
    with text.lines() as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE), ""), 1):
            if len(line) > MAX_LINE // 4 and len(line.encode()) >= MAX_LINE:
                raise InputError(
                    f"Line {number:,} of {text.name} is longer than the limit of 2 MB. "
                    "Check its line breaks, or save it in the long layout."
                )
            yield line


def _first_lines(text: Text) -> list[str]:
    lines, size, filled = [], 0, 0
    for line in bounded_lines(text):
        lines.append(line)
        size, filled = size + len(line), filled + bool(line.strip())
        if filled >= SAMPLE_ROWS or (size > SAMPLE_CHARACTERS and filled >= 20):
            break
    return lines


def _delimiter(text: Text, lines: list[str], options: Reading) -> str:
    lines = list(islice((line for line in lines if line.strip()), 300))
    scores = {mark: _score(lines, mark) for mark in DELIMITERS}
    best = max(scores, key=lambda mark: scores[mark])
    if options.delimiter is not None:
        given = options.delimiter
        # One that the header lacks separates the items inside a cell.
        if lines and given not in lines[0] and scores[best] == (len(lines), len(lines)):
            return best
        if len(given) != 1 or given in '"\r\n':
            raise InputError(f"--delimiter {given!r}: for a file it must be one character.")
        return given
    spaced = [line.split() for line in lines]
    numeric = sum(all(map(str.isdecimal, words)) for words in spaced) > len(lines) / 2
    is_spaced = sum(len(words) > 1 for words in spaced) > len(lines) / 2
    if numeric and any(len(w) > 1 and " " in s.strip() for w, s in zip(spaced, lines, strict=True)):
        return " "
    if scores[best][0] > len(lines) / 10 or not is_spaced:
        return best if scores[best][0] else ","
    if any(line.lstrip().startswith('"') for line in lines):
        return ","
    if re.search(r"(?i)\.dat(\.gz)?$", text.name):
        return " "
    example = next(" ".join(words) for words in spaced if len(words) > 1)
    raise InputError(
        f"The line {example[:60]!r} may be one item or several. "
        "Give --delimiter ' ' if spaces separate items, or --delimiter , if they do not."
    )


def _score(lines: list[str], delimiter: str) -> tuple[int, int]:
    """How many rows the delimiter splits, and how many of them into the same number of cells."""
    if not any(delimiter in line for line in lines):
        return 0, 0
    # A tab that only pads a cell does not split it.
    padding = re.compile(r"^\t+(?=.*[,;])|\t+(?=[,;\r\n])|(?<=[,;])\t+")
    rows = records(
        (padding.sub("", line) for line in lines) if delimiter == "\t" else lines, delimiter
    )
    widths = [len(row) for row in rows if len(row) > 1]
    return len(widths), widths.count(clues.usual(widths)[0])
