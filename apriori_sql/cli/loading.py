"""The command `load`."""

import typer


def register(app: typer.Typer) -> None:
    pass
