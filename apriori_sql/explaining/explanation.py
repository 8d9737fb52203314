"""A walk through a run as Markdown, for a terminal, a notebook or a review."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

lazy from rich.console import Console
lazy from rich.markdown import Markdown

from ..errors import InputError, without_passwords
from ..journal import Level
from ..output.files import check_destination, replacing
from ..output.text import counted, harmless, named
from .steps import Step, Walk

CELL_WIDTH = 48


@dataclass(frozen=True, repr=False)
class Explanation:
    markdown: str
    # No output may overwrite them.
    inputs: Sequence[Path]

    def show(self, console: Console | None = None) -> None:
        (console or Console()).print(Markdown(self.markdown, "ansi_dark", hyperlinks=False))

    def save(self, path: str | PathLike[str]) -> None:
        """Write a .md file, whole or not at all."""
        target = Path(path).expanduser()
        check_ending(target)
        check_destination(target, self.inputs)
        with replacing(target) as draft:
            draft.write_text(self.markdown, encoding="utf-8")

    def __repr__(self) -> str:
        self.show(
            Console(file=(text := StringIO()), width=110, force_jupyter=False, color_system=None)
        )
        return "\n".join(line.rstrip() for line in text.getvalue().splitlines())

    def _repr_markdown_(self) -> str:
        return self.markdown


def check_ending(path: Path) -> None:
    if path.suffix.lower() != ".md":
        raise InputError(f"An explanation is saved as Markdown. End the name {path} in .md.")


def as_markdown(walk: Walk) -> str:
    parts = [
        f"# {_text(walk.question)}",
        "\n".join(f"- {_text(name)}: {_text(text)}" for name, text in walk.settings.items()),
        "Each step stores a work table. Its first rows are shown with items in place of ids.",
    ]
    levels = {level.stage: level for level in walk.levels}
    stages = [
        (stage, list(steps)) for stage, steps in groupby(walk.steps, lambda s: s.statement.stage)
    ]
    last = {stage: place for place, (stage, _) in enumerate(stages)}
    # A search for the support may take several runs. The last one gave the result.
    first = last.get("Encode the baskets", 0)
    for place, (stage, steps) in enumerate(stages):
        if place < first and not stage.startswith("Read"):
            continue
        if stage == "All levels":
            for level in walk.levels[3:]:
                parts += [f"## {level.stage}", "The same steps as level 3.", *_level(level, walk)]
        parts += [f"## {stage}", *(_level(levels[stage], walk) if stage in levels else ())]
        shown = set()
        for step in steps:
            kind = re.sub(r"_\d+$", "", step.name), step.statement.purpose
            parts += _step(step, again=kind in shown)
            shown.add(kind)
    return without_passwords("\n\n".join(parts)) + "\n"


def _level(level: Level, walk: Walk) -> Iterator[str]:
    """The level as a textbook prints it."""
    yield (
        f"{level.joined:,} joined, {level.pruned:,} pruned, {level.counted:,} counted and "
        f"{level.frequent:,} frequent, in {level.seconds * 1000:,.0f} ms."
    )
    candidates = [
        (
            walk.spell(each.items),
            "",
            f"pruned: {walk.spell(each.infrequent_subset)} is not frequent",
        )
        if each.infrequent_without
        else (
            walk.spell(each.items),
            "" if each.baskets is None else each.baskets,
            "frequent" if each.frequent else "below the support",
        )
        for each in level.names
    ]
    if candidates:
        yield _table([f"C{level.size}", "count", "fate"], candidates)
    if frequent := [
        (walk.spell(each.items), each.baskets) for each in level.names if each.frequent
    ]:
        yield _table([f"L{level.size}", "count"], frequent)


def _step(step: Step, again: bool) -> Iterator[str]:
    statement = step.statement
    facts = [counted(statement.rows, "rows")] if statement.rows is not None else []
    facts += [f"{statement.seconds * 1000:,.1f} ms"] if statement.seconds is not None else []
    yield f"### {_text(step.name)} ({', '.join(facts)})"
    if again:
        yield "The same step again."
        return
    yield _text(statement.purpose.replace("\n", " ")).replace("\\`", "`")
    yield _fenced("sql", statement.sql)
    if step.first_rows:
        yield _table(step.columns, step.first_rows, CELL_WIDTH)
    if step.plan:
        yield _fenced("text", step.plan)


def _table(header: list[str], rows: Iterable[Sequence[Any]], width: int | None = None) -> str:
    def line(cells: Iterable[Any]) -> str:
        texts = (f"{cell:.4g}" if isinstance(cell, float) else named(cell) for cell in cells)
        return "| " + " | ".join(_text(t[:width] + "…" * (t[:width] != t)) for t in texts) + " |"

    return "\n".join([line(header), "|---" * len(header) + "|", *map(line, rows)])


def _text(text: str) -> str:
    """Text that Markdown takes for nothing else."""
    return re.sub(r"[\\`*\[\]<>|~&#!$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", harmless(text))


def _fenced(language: str, code: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", code)))
    return "\n".join([fence + language, *map(harmless, code.strip("\n").split("\n")), fence])
