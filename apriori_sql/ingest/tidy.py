"""For text that DuckDB will not read as it is: a tidy copy, or the line that is malformed."""

import csv
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from ..engines.duckdb import DuckDB
from ..errors import AprioriError, InputError, listing
from .delimited import Delimited, bounded_lines, cleaned, records
from .grid import Grid
from .paths import scratch_file


def mending[T](grid: Grid, ragged: bool, read: Callable[[Grid], T]) -> T:
    """Read the grid as it is, which is fastest, or else its tidy copy."""
    try:
        return read(grid)
    except AprioriError as error:
        if not (grid.mend and error.statement and "CSV" in str(error)):
            raise
    return read(grid.mend(ragged))


def tidied(engine: DuckDB, file: Delimited, ragged: bool) -> Delimited:
    """A copy with one kind of line end, no blank rows and no padding."""
    copy, width = scratch_file(engine), len(file.titles)
    needed = max((place for place, title in enumerate(file.titles, 1) if title), default=width)
    lines = islice(bounded_lines(file.text), file.skipped_lines, None)
    reader, line = records(lines, file.delimiter, strict=True), file.skipped_lines + 1

    def malformed(problem: str) -> InputError:
        return InputError(f"Line {line:,} of {file.text.name} {problem}")

    with copy.open("w", encoding="utf-8", newline="") as target:
        writer = csv.writer(target, delimiter=file.delimiter, lineterminator="\r\n")
        try:
            for record in reader:
                row = cleaned(record, file.delimiter)
                if ragged and file.skipped_lines + reader.line_num > line:
                    raise malformed("has a line break inside quotes. Keep a basket on one line.")
                if any(row) and not ragged and (len(row) < needed or any(row[width:])):
                    raise malformed(
                        f"has {len(row)} cell{'s' * (len(row) > 1)} where {needed} are expected: "
                        f"{listing(row, 6)[:100]}. Correct or remove the line. If each line lists "
                        "the items of a basket, give --layout basket."
                    )
                if any(row):
                    writer.writerow(row if ragged else (row + [""] * width)[:width])
                line = file.skipped_lines + reader.line_num + 1
        except csv.Error as error:
            raise malformed(
                f'has a quote that is not closed properly ({error}). Inside quotes, write " as "".'
            ) from None
    return replace(file, text=replace(file.text, path=copy), skipped_rows=0, skipped_lines=0)
