"""The commands `recommend`, `evaluate` and `baskets`."""

import typer


def register(app: typer.Typer) -> None:
    pass
