"""The errors that users see. Each names the cause and the way out."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
lazy from difflib import get_close_matches

_PASSWORDS = (
    re.compile(r"(://[^\s/:@']*:)[^\s']+(?=@)"),
    re.compile(r"(?i)(\b(?:(?:ssl)?password|pwd)\s*=\s*)(?:''.*?''|[^\s';&]+)"),
    # Only in an address: elsewhere, `token` is a column or part of an item.
    re.compile(r"(?i)(://[^\s']*[;?&]token=)[^\s';&]+"),
    re.compile(r"(?i)(\b(?:password|pwd)\s*(?:=|:=|=>)\s*')[^']+"),
)


def without_passwords(text: str) -> str:
    """Any argument may be an address in the wrong place, and --query may hold one for dblink."""
    for pattern in _PASSWORDS:
        text = pattern.sub(r"\1***", text)
    return text


class AprioriError(Exception):
    """Base of every error. `statement` is the SQL that failed, if any did."""

    exit_code = 1
    statement: str | None = None

    def __str__(self) -> str:
        return without_passwords(super().__str__())


class DatabaseError(AprioriError):
    """The database failed or could not be reached."""


class InputError(AprioriError, ValueError):
    """A bad option or input."""

    exit_code = 2


class BudgetError(AprioriError):
    """The result would exceed a budget."""

    exit_code = 3


@contextmanager
def blamed(options: str) -> Iterator[None]:
    """Names the options whose SQL is the likely cause of a complaint from the database."""
    try:
        yield
    except InputError as error:
        error.args = (f"Check {options}. The database says: {error}",)
        raise


def listing(names: Iterable[object], most: int = 12) -> str:
    texts = [str(name) for name in names]
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + more


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest ones."""
    folded = {choice.casefold(): choice for choice in known}
    near = [folded[match] for match in get_close_matches(name.casefold(), folded)]
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    choices = f"Choose from: {listing(folded.values())}." if folded else "There are none."
    return InputError(f"No {what} named {name!r}.{hint} {choices}")
