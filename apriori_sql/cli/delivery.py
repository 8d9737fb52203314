"""Sends a command's rows where its output options say."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

from ..errors import InputError
from ..journal import NO_REPLAY, Journal
from ..options import Options
from ..output.files import check_destination, draft, format_of, replacing
from ..rows import Rows
from ..sources.opening import open_source
from ..sources.source import Source
from ..sources.target import check_target
from . import messages

SCREEN_ROWS = 20


@dataclass
class Delivery:
    format: str | None
    output: Path | None
    into: str | None
    replace: bool
    save_sql: Path | None
    quiet: bool
    start: float = field(default_factory=perf_counter)

    @contextmanager
    def opened(self, given: Any, options: Options, rules: Any = None) -> Iterator[Source]:
        """The source, once sure that the rows will have somewhere to go."""
        self._check_options()
        source = open_source(given, options, messages.journal(self.quiet), writable=bool(self.into))
        source.rules = rules
        with closing(source.engine), source.engine.working():
            for path in (self.output, self.save_sql):
                if path:
                    check_destination(path, source.inputs(options))
            if self.into:
                check_target(source, self.into, self.replace, options)
            try:
                yield source
            finally:
                messages.clear_progress()

    def deliver(self, rows: Rows, options: Options, about: str = "") -> None:
        places = []
        if self.output:
            self._progress(f"Writing {self.output}")
            rows.save(self.output)
            places.append(str(self.output))
        if self.format or not (self.output or self.into):
            try:
                self._print(rows, options)
                sys.stdout.flush()
            except BrokenPipeError:
                # The reader, such as `head`, has all it wants.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if self.into:
            rows.into(self.into, self.replace)
            places.append(f"the table {self.into}")
        if self.save_sql:
            self.save_script(self.save_sql, rows.sql, rows._engine.journal)
        if not self.quiet:
            noun = rows.kind.removesuffix("s") if len(rows) == 1 else rows.kind
            written = f", written to {' and '.join(places)}" if places else ""
            seconds = perf_counter() - self.start
            messages.say(f"{len(rows):,} {noun}{about} in {seconds:.1f} s{written}.")

    def save_script(self, path: Path, script: str, journal: Journal) -> None:
        with replacing(path) as new:
            new.write_text(script, encoding="utf-8", newline="")
        if not self.quiet and not journal.replays:
            messages.say(NO_REPLAY)

    def _check_options(self) -> None:
        if self.format not in (None, "table", "csv", "json", "jsonl"):
            raise InputError(
                f"--format {self.format}: it must be table, csv, json or jsonl. "
                "For other formats, use --output."
            )
        if self.replace and not self.into:
            raise InputError("--replace needs --into TABLE.")
        if self.output:
            format_of(self.output)
        if self.output and self.save_sql and self.output.resolve() == self.save_sql.resolve():
            raise InputError("--output and --save-sql name the same file. Give each its own.")

    def _print(self, rows: Rows, options: Options) -> None:
        format = self.format or ("table" if sys.stdout.isatty() else "csv")
        if format == "table":
            return self._print_table(rows, options)
        self._progress("Writing")
        with draft(f"rows.{format}") as path:
            rows.save(path)
            messages.clear_progress()
            with path.open("rb") as file:
                shutil.copyfileobj(file, sys.stdout.buffer)

    def _print_table(self, rows: Rows, options: Options) -> None:
        from rich.console import Console

        from ..output.terminal import print_rows

        best = rows.head(max(SCREEN_ROWS, options.top or 0))
        messages.clear_progress()
        print_rows(Console(), rows.columns, best, [options.sort or "", *options.measure])
        if more := len(rows) - len(best):
            print(f"… and {more:,} more. See them all with --format csv or --output.")

    def _progress(self, text: str) -> None:
        if not self.quiet:
            messages.show_progress(text)
