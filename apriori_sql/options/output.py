"""The command line's options for where rows go. In Python these are methods of `Rows`."""

from pathlib import Path

from ..errors import InputError
from . import values
from .group import Group, Option, Switch, Text, choice, option, switch

type File = Option[str, Path | None]


class Quietness(Group):
    title = "Output"
    quiet: Switch = switch("No summary, notices or progress.", flags="--quiet -q")


class Record(Quietness):
    save_sql: File = option("FILE", Path, "Save the SQL that ran.")


class ProfileOutput(Record):
    format: Text = choice("table|json", "For stdout.", "table")


class ExplainOutput(Quietness):
    output: File = option("FILE", Path, "A .md file.", flags="--output -o")


class Output(Record):
    output: File = option(
        "FILE", Path, "A .csv .json .jsonl .parquet .xlsx or .html file.", flags="--output -o"
    )
    into: Text = option("TABLE", values.name, "A table in the source database.")
    replace: Switch = switch("Replace that table if it exists.")
    format: Text = choice(
        "table|csv|json|jsonl",
        "For stdout. Default: table on a terminal, else csv. --output has more.",
    )

    def check(self) -> None:
        super().check()
        if self.replace and not self.into:
            raise InputError("--replace needs --into TABLE.")
        if self.output and self.save_sql and self.output.resolve() == self.save_sql.resolve():
            raise InputError("--output and --save-sql name the same file. Give each its own.")
