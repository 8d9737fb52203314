"""Turns groups of options into a command's parameters, and its --help into their sections."""

import inspect
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ..errors import InputError
from ..options import Group, flag
from ..options.group import Option, configured

# Commonest first.
SECTIONS = (
    *("Arguments", "Saved rules", "Script", "Baskets", "Thresholds", "Output"),
    *("Selection", "Rules", "Items", "Layouts and files", "Execution", "Help"),
)


class Sectioned(TyperCommand):
    """Typer shows sections only through rich, which takes long to load."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {title: [] for title in SECTIONS}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                sections.setdefault(getattr(parameter, "rich_help_panel", "") or "Help", []).append(
                    record
                )
        for title, records in sections.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)


def command(run: Callable[..., None], *groups: type[Group]) -> Callable[..., None]:
    """A function for typer, which calls `run` with each of the groups."""

    options = {name: each for group in groups for name, each in group.options().items()}

    def call(**given: Any) -> None:
        typed = {
            name: _value(options[name], value) for name, value in given.items() if value is not None
        }
        given = configured(typed.get("config"), options) | typed
        path = given.pop("config", None)
        made = [group(**{n: given[n] for n in group.options() if n in given}) for group in groups]
        # It is read already, but no output may overwrite it.
        vars(made[0])["config"] = path
        for group in made:
            group.check()
        run(*made)

    parameters = [_parameter(option) for option in options.values()]
    vars(call)["__signature__"] = inspect.Signature(parameters)
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return call


def _value(option: Option[Any, Any], given: Any) -> Any:
    if not isinstance(given, list) or option.default == ():
        return given
    if len(given) > 1 and option.name != "source":
        raise InputError(
            f"{flag(option.name)} is given {len(given)} times, and takes one value. Keep one."
        )
    return given[0] if len(given) == 1 else given


def _parameter(option: Option[Any, Any]) -> inspect.Parameter:
    # Values stay text here, so that the groups check them alike for Python and the CLI.
    type: Any = list[str] | None if option.metavar else bool | None
    help, default = option.help, option.default
    if default and option.metavar:
        help += f" Default: {float(default) if isinstance(default, Fraction) else default}."
    help += " Required." * (option.required and not option.positional)
    described: dict[str, Any] = {"metavar": option.metavar or None, "help": help}
    if option.positional and not default:
        type = list[str] | None if option.name == "source" else str | None
        how = typer.Argument(**described, rich_help_panel="Arguments")
    else:
        flags = (option.flags or flag(option.name)).split()
        how = typer.Option(*flags, **described, rich_help_panel=option.title)
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[type, how],
    )
