"""`sql`: the script of a run, written without a connection."""

from .engines.registry import dialect_named
from .engines.script import Script
from .errors import InputError
from .options import Question
from .options.commands import SqlCommand
from .rows import Rows
from .run import Run
from .sources.source import UnseenSource

MOST_LEVELS = 64


def write_script(options: SqlCommand) -> str:
    if not options.has_support:
        raise InputError("A script cannot choose a support. Give --min-support or --min-count.")
    if not 2 <= options.levels <= MOST_LEVELS:
        raise InputError(f"--levels {options.levels}: it must be from 2 to {MOST_LEVELS}.")
    if (options.max_length or 0) > MOST_LEVELS:
        raise InputError(
            f"A script has at most {MOST_LEVELS} levels. Lower --max-length, or leave it out."
        )
    engine = Script(dialect_named(options.dialect), inline=options.single_statement)
    run = Run(UnseenSource(engine, engine.title), options, options.levels)
    _, selection = run.select("rules" if options.rules else "itemsets", Question.of(options))
    rows = Rows(run, lambda: run.answer(selection, 0))
    if options.into:
        rows.into(options.into)
    elif options.single_statement:
        return engine.complete(selection.ordered(engine.dialect)) + "\n"
    return rows.sql
