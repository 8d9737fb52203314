"""How options are declared, so that each is written once for Python, mypy and the command line."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, wraps
from pathlib import Path
from typing import Any, ClassVar, Concatenate, Self, cast, dataclass_transform
lazy import tomllib

from ..errors import InputError, unknown
from . import values


@dataclass(eq=False)
class Option[Given, Parsed]:
    """A keyword that takes a `Given`, and reads as a `Parsed`. None stands for the default."""

    metavar: str
    parse: Callable[[Any], Any]
    help: str
    default: Any = None
    # Its place in --help, if not that of its group.
    title: str = ""
    # How the command line spells it, if there is more to that than its name.
    flags: str = ""
    positional: bool = False
    required: bool = False

    def __set_name__(self, group: type[Group], name: str) -> None:
        self.name, self.title = name, self.title or group.title

    def __get__(self, group: Group, _: type) -> Parsed:
        return cast(Parsed, vars(group).get(self.name, self.default))

    def __set__(self, group: Group, value: Given | None) -> None:
        try:
            if isinstance(value, list) and self.parse in (str, values.name):
                raise ValueError("one value")
            vars(group)[self.name] = self.default if value is None else self.parse(value)
        except TypeError:
            raise InputError(f"{flag(self.name)} {value}: it must be text.") from None
        except ValueError as error:
            raise InputError(f"{flag(self.name)} {value}: it must be {error}.") from None


type Anything = Option[Any, Any]
type Text = Option[str, str | None]
type Texts = Option[Any, tuple[str, ...]]
type Whole = Option[int, int | None]
type Switch = Option[bool, bool]


def option(
    metavar: str, parse: Callable[[Any], Any], help: str, default: Any = None, **more: Any
) -> Any:
    return Option(metavar, parse, help, default, **more)


def choice(choices: str, help: str, default: str | None = None) -> Any:
    def parse(value: Any) -> str:
        if str(value).lower() not in choices.split("|"):
            raise ValueError(f"one of {choices.replace('|', ', ')}")
        return str(value).lower()

    return Option(choices, parse, help, default)


def switch(help: str, default: bool | None = False, **more: Any) -> Any:
    return Option("", values.boolean, help, default, **more)


def several(metavar: str, help: str, parse: Callable[[Any], Any] = values.texts) -> Any:
    return Option(metavar, parse, f"{help} Repeatable.", ())


def argument(
    metavar: str,
    help: str,
    *,
    kw_only: bool,
    parse: Callable[[Any], Any] = values.as_given,
    **default: Any,
) -> Any:
    """A parameter that must be given, unless it has a `default`."""
    return Option(metavar, parse, help, positional=not kw_only, required=not default, **default)


@dataclass_transform(kw_only_default=True, field_specifiers=(argument,))
class Group:
    """Some options. A command takes several groups, and a function the one that it needs."""

    title: ClassVar[str] = ""

    def __init__(self, *arguments: Any, **given: Any) -> None:
        known = self.options()
        places = [name for name, each in known.items() if each.positional]
        if len(arguments) > len(places):
            raise TypeError("Options are given by name, as in min_support=0.01.")
        given = dict(zip(places, arguments, strict=False), **given)
        if "config" in known:
            given = configured(given.get("config"), known) | given
        for name, value in (given | self.implied(given)).items():
            if name not in known:
                if _is_option(name, Group):
                    raise InputError(f"The option {name} does not apply here.")
                raise unknown("option", name, known)
            setattr(self, name, value)
        for name, each in known.items():
            if each.required and getattr(self, name) is None:
                raise InputError(
                    f"Give {each.metavar if each.positional else flag(name)}. {each.help}"
                )

    @classmethod
    @cache
    def options(cls) -> dict[str, Option[Any, Any]]:
        """By name: the class's own, then those of its groups."""
        found: dict[str, Option[Any, Any]] = {}
        for group in cls.__mro__:
            found |= {
                n: o for n, o in vars(group).items() if isinstance(o, Option) and n not in found
            }
        return found

    @classmethod
    def of(cls, *others: Group) -> Self:
        """This group's part of the others. Where they differ, the last one wins."""
        group, own = cls.__new__(cls), cls.options()
        for other in others:
            theirs = other.options()
            vars(group).update({n: v for n, v in vars(other).items() if own.get(n) is theirs[n]})
        group.check()
        return group

    def implied(self, given: dict[str, Any]) -> dict[str, Any]:
        """The defaults that depend on other options."""
        return {}

    def check(self) -> None:
        """Refuse options that contradict each other."""

    def given(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        found = ((each, getattr(self, name)) for name, each in self.options().items())
        return {
            each.name: value
            for each, value in found
            if value is not None and (each.default is None or value != each.default)
        }

    def refuse(self, names: Iterable[str], why: str) -> None:
        for name in names:
            if name in self.given():
                raise InputError(f"{flag(name)} {why}. Leave it out.")


class Configurable(Group):
    title = "Execution"
    config: Anything = option(
        "FILE", values.as_given, "Options from a TOML file. Those given here win."
    )


def configured(path: Any, known: Iterable[str]) -> dict[str, Any]:
    """The options in a --config file. Its keys are their names, with - or _."""
    if path is None:
        return {}
    try:
        read = tomllib.loads(Path(path).expanduser().read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(f"--config {path}: {reason}. It must be a TOML file in UTF-8.") from None
    found = {key.replace("-", "_"): value for key, value in read.items()}
    names = [name for name in known if name != "config"]
    if len(found) < len(read):
        raise InputError(f"--config {path} has a key twice, with - and with _. Keep one.")
    for name in found.keys() - names:
        raise InputError(f"--config {path}: {unknown('option of this command', name, names)}")
    return found


def _is_option(name: str, group: type[Group]) -> bool:
    return name in group.options() or any(_is_option(name, g) for g in group.__subclasses__())


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def keywords[**P, G: Group, R](
    group: Callable[P, G],
) -> Callable[[Callable[[G], R]], Callable[P, R]]:
    """Gives a function of a group that group's options as its own parameters."""

    def decorate(function: Callable[[G], R]) -> Callable[P, R]:
        def call(*arguments: P.args, **given: P.kwargs) -> R:
            (options := group(*arguments, **given)).check()
            return function(options)

        return _signed(call, function, group)

    return decorate


def method_keywords[S, **P, G: Group, R](
    group: Callable[P, G],
) -> Callable[[Callable[[S, G], R]], Callable[Concatenate[S, P], R]]:
    """As `keywords`, but the options are checked only once they are joined with others."""

    def decorate(method: Callable[[S, G], R]) -> Callable[Concatenate[S, P], R]:
        def call(self: S, /, *arguments: P.args, **given: P.kwargs) -> R:
            return method(self, group(*arguments, **given))

        return _signed(
            call, method, group, inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
        )

    return decorate


def _signed[F: Callable[..., Any]](
    call: F, function: Any, group: Any, *first: inspect.Parameter
) -> F:
    """For help() and notebooks, which do not read types."""
    kinds = inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [
        inspect.Parameter(
            name, kinds[o.positional], default=inspect.Parameter.empty if o.required else o.default
        )
        for name, o in group.options().items()
    ]
    wraps(function)(call)
    vars(call)["__signature__"] = inspect.Signature(
        [*first, *sorted(parameters, key=lambda p: p.kind)]
    )
    return call
