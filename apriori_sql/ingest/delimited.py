"""CSV and its relatives. DuckDB's own detection can drop rows, so it is told everything."""

import csv
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import compress, islice, zip_longest
from typing import Any

from ..engines.duckdb import DuckDB
from ..errors import listing
from ..statements import Column, Select, Table
from .paths import scratch_file
from .raw import RawTable, Sample, distinct_names
from .text import Syntax, Text

_FORMATS = {",": "CSV", "\t": "TSV", " ": "space-separated text"}


@dataclass(frozen=True)
class Delimited:
    text: Text
    syntax: Syntax
    # The cells of the header, or blanks.
    titles: list[str]
    sample: Sample
    header: bool | None = True
    header_line: int | None = None
    # How many lines come before the data, and what was left out as what.
    above: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    # DuckDB would misread it.
    irregular: bool = False

    def table(self, engine: DuckDB, **declared: Any) -> RawTable:
        """`declared` is what a format that rests on delimited text knows of it."""
        names, delimiter = distinct_names(self.titles), self.syntax.delimiter
        places = {name: place for place, name in enumerate(names, 1)}
        used = dict(compress(places.items(), map(any, zip_longest(self.titles, *self.sample))))
        places = used if self.header or len(used) <= 2 else places
        rows = partial(self._rows, engine, names, list(places))
        raw = RawTable(
            rows(()),
            [Column(name, "VARCHAR", "text") for name in places],
            self.sample,
            places,
            _FORMATS.get(delimiter, f"text split at {delimiter!r}"),
            names,
            self.header,
            untyped=True,
            missing=("?",),
            skipped=self.skipped,
            delimiter=delimiter,
            header_line=self.header_line,
            untrimmed=rows,
            lines=self._lines(engine),
            rewritten=lambda ragged: self._rewritten(engine, ragged).table(engine, **declared),
            needs_rewriting=self.irregular,
        )
        return replace(raw, **declared)

    def _rows(
        self, engine: DuckDB, names: dict[str, str], shown: list[str], bare: Collection[str]
    ) -> Select:
        literal, quoted = engine.dialect.literal, list(map(engine.dialect.quote, shown))
        bare = quoted if self.syntax.verbatim else list(map(engine.dialect.quote, bare))
        return engine.dialect.step(
            "layouts/text_table",
            cells=[c if c in bare else f"{_cleaned(c)} AS {c}" for c in quoted],
            file=self._read_csv(engine, list(names), self.syntax.delimiter, '"'),
            first=quoted[0],
            all=", ".join(quoted),
            comment=self.syntax.comment and literal(f"^{self.syntax.comment}"),
            header=self._is_header(engine, list(map(engine.dialect.quote, names))),
        )

    def _lines(self, engine: DuckDB) -> Select:
        literal, delimiter = engine.dialect.literal, self.syntax.delimiter
        mark, line = re.escape(delimiter), "nfc_normalize(line)"
        line = line if delimiter == "\t" else f"replace({line}, chr(9), ' ')"
        cells = [f"cells[{place}]" for place in range(1, len(self.titles) + 1)]
        return engine.dialect.step(
            "layouts/text_lines",
            file=self._read_csv(engine, ["line"], "", ""),
            line=f"trim({line})" if delimiter == " " else line,
            delimiter=literal(delimiter),
            cell=literal(f'( *"(?:[^"]|"")*" *|[^{mark}]*){mark}'),
            blank=literal(f'[\\s\xa0"{mark}]*'),
            comment=self.syntax.comment and literal(f"^{self.syntax.comment}"),
            header=self._is_header(engine, cells),
        )

    def _is_header(self, engine: DuckDB, cells: list[str]) -> str | None:
        """SQL that suspects a row of repeating the header, as in files joined end to end."""
        titled = [pair for pair in zip(cells, self.titles, strict=True) if pair[1]]
        same = (f"contains({cell}, {engine.dialect.literal(title)})" for cell, title in titled[:8])
        return " AND ".join(same) if self.above and titled else None

    def _read_csv(self, engine: DuckDB, names: list[str], delimiter: str, quote: str) -> Table:
        literal = engine.dialect.literal
        columns = ", ".join(f"{literal(name)}: 'TEXT'" for name in names)
        return Table(
            f"read_csv({self.text.arguments(engine)}, auto_detect = false, header = false, "
            f"skip = {self.above}, delim = {literal(delimiter)}, quote = '{quote}', "
            f"escape = '{quote}', comment = '', allow_quoted_nulls = {not self.syntax.verbatim}, "
            f"columns = {{{columns}}})"
        )

    def _rewritten(self, engine: DuckDB, ragged: bool) -> Delimited:
        """A copy of just the data, with one kind of line end and no padding."""
        copy, width, skipped = scratch_file(engine), len(self.titles), self.skipped.copy()
        rows = [self.titles] if self.header else self.sample
        needed = max(place for row in rows for place, cell in enumerate(row[:width], 1) if cell)
        records = self.syntax.records(islice(self.text.lines(), self.above, None), strict=True)
        quoting: Any = csv.QUOTE_NOTNULL if self.syntax.verbatim else csv.QUOTE_MINIMAL
        line, titles = self.above + 1, self.titles[:needed]
        with copy.open("w", encoding="utf-8", newline="") as target:
            writer = csv.writer(target, delimiter=self.syntax.delimiter, quoting=quoting)
            try:
                for size, row in records:
                    if row is None:
                        skipped["comment line(s)"] += 1
                    elif not any(row):
                        pass
                    elif [(row[0] or "").lstrip('\ufeff"').rstrip('"'), *row[1:needed]] == titles:
                        skipped["repeated header(s)"] += 1
                    elif ragged and size > 1:
                        raise self.text.fault(line, "has a line break inside quotes. Remove it.")
                    elif not ragged and (len(row) < needed or any(row[width:])):
                        raise self.text.fault(
                            line,
                            f"has {len(row)} cell{'s' * (len(row) > 1)} where {needed} are "
                            f"expected: {listing(row, 6)[:100]}. Correct or remove the line. If "
                            "each line lists the items of a basket, give --layout basket "
                            "and no --query.",
                        )
                    else:
                        writer.writerow(row if ragged else (row + [""] * width)[:width])
                    line += size
            except csv.Error as error:
                problem = f'has a quote that is not closed ({error}). In quotes, write " as "".'
                raise self.text.fault(line, problem) from None
        text, syntax = replace(self.text, path=copy), replace(self.syntax, comment=None)
        return replace(self, text=text, syntax=syntax, above=0, skipped=skipped, irregular=False)


def _cleaned(c: str) -> str:
    """SQL for a cell, trimmed and with its accents composed. Most need neither."""
    padded = f"{c} < '!' OR suffix({c}, ' ') OR suffix({c}, '\t')"
    # trim() is many times slower if it is told which characters to take.
    trimmed = f"if(contains({c}, '\t'), trim({c}, ' \t\xa0'), trim({c}))"
    return f"if({padded} OR strlen({c}) > length({c}), nullif(nfc_normalize({trimmed}), ''), {c})"
