"""Turns the fields of `Options` into command parameters, so that each is written once."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import Field
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

import typer

from ..options import flag

Source = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE",
        help="A DuckDB file, a postgresql:// or sc:// URL, data files, or - for stdin.",
    ),
]
Format = Annotated[
    str | None,
    typer.Option(
        metavar="table|csv|json|jsonl", help="For stdout. Default: table on a terminal, else csv."
    ),
]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="A .csv .json .jsonl .parquet .xlsx or .html file."
    ),
]
Into = Annotated[str | None, typer.Option(metavar="TABLE", help="A table in the source database.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace that table if it exists.")]
SaveSql = Annotated[Path | None, typer.Option(metavar="FILE", help="Save the SQL that ran.")]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="No summary, notices or progress.")]


def with_options(
    options: Iterable[Field[Any]],
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command that takes `**options` a parameter for each, ahead of its own options."""
    added = [_parameter(option) for option in options]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        own = inspect.signature(command).parameters.values()
        parameters = [
            *(p for p in own if p.kind == p.POSITIONAL_OR_KEYWORD),
            *added,
            *(p for p in own if p.kind == p.KEYWORD_ONLY),
        ]
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {p.name: p.annotation for p in parameters}
        return command

    return decorate


def _parameter(option: Field[Any]) -> inspect.Parameter:
    name, metavar, help = flag(option.name), option.metadata["metavar"], option.metadata["help"]
    # Values stay text here, so that `Options` checks them alike for Python and the CLI.
    type: Any = list[str] | None if option.default == () else str | None
    if not metavar:
        type = bool | None
        name += f"/--no-{name[2:]}" if option.default is None else ""
    elif option.default:
        shown = float(option.default) if isinstance(option.default, Fraction) else option.default
        help += f" Default: {shown}."
    annotation = Annotated[type, typer.Option(name, metavar=metavar or None, help=help)]
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )
