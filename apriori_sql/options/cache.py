"""The option of a job that mines the same table again and again."""

from ..errors import InputError
from . import values
from .group import Group, Text, option
from .mining import Execution


class Caching(Group):
    title = Execution.title
    cache: Text = option(
        "TABLE",
        values.name,
        "With --time: keep counts there, and next time count only what is new.",
    )

    def check(self) -> None:
        super().check()
        if self.cache is None:
            return
        if "time" in self.options() and "time" not in self.given():
            raise InputError("--cache needs --time, the column that says when a line happened.")
        if self.given().get("pull"):
            raise InputError("--cache counts inside the server, so leave out --pull.")
