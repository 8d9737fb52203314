"""`sql`: the script of a run, or a function that does the same, written without a connection."""

from .engines.registry import dialect_named
from .engines.script import Script
from .errors import InputError, without_passwords
from .journal import script
from .options import Question, flag, percent
from .options.commands import SqlCommand
from .options.values import Parameter
from .replay import guided
from .rows import Rows
from .run import Answer, Run
from .selection.ranking import Selection
from .sources.source import UnseenSource
from .statements import Dialect, reference


def write_script(options: SqlCommand) -> str:
    dialect = dialect_named(options.dialect)
    for name, value in options.given().items():
        # Hidden, it would make the script fail, or change what it means.
        texts = value if isinstance(value, tuple) else [value]
        if any(isinstance(text, str) and without_passwords(text) != text for text in texts):
            raise InputError(
                f"{flag(name)} seems to hold a password, and no script may. Keep it in the "
                "database, as in a view. If it is a column's name, put that in double quotes."
            )
    if options.function:
        return _function(dialect, options, options.function)
    run = _run(dialect, options, options.single_statement)
    _, selection = run.select(options.result, Question.of(options))
    if options.single_statement and not options.into:
        return _guided(
            _statement(run, selection) + "\n", run, f"This query finds the {options.result}"
        )
    rows = Rows(run, lambda: Answer(selection, 0, run.settings(0, _thresholds(options))))
    if options.into:
        rows.into(options.into)
    return rows.sql


def _function(dialect: Dialect, options: SqlCommand, name: str) -> str:
    run, selection = _of_parameters(_run(dialect, options, not dialect.has_procedures), options)
    # The same question of no levels has the same columns.
    shallow = _run(dialect, options, inline=True, levels=2)
    columns = _statement(*_of_parameters(shallow, options, known=True))
    opening, closing = run.engine.frame()
    parts = {
        "steps": script(run.journal.statements),
        # Like a table, its rows have no order.
        "result": run.engine.complete(selection.rows),
        "cleanup": "".join(f"{sql};" for sql in closing if sql.startswith("DROP")),
        "columns": columns,
    }
    if any(mark in text for mark in ("$body$", "$install$") for text in (name, *parts.values())):
        raise InputError("The options hold $body$ or $install$, which would end the function.")
    settings = (sql.replace("SET LOCAL", "SET") for sql in opening if sql.startswith("SET"))
    function = dialect.step(
        "script/function",
        name=dialect.table_name(name),
        name_text=dialect.literal(dialect.table_name(name)),
        settings=dialect.literal(" ".join(settings)),
        rules=options.rules,
        **parts,
    )
    call = f"SELECT * FROM {name}({'0.01, 0.5' if options.rules else '0.01'})"
    return _guided(f"{function.sql};\n", run, f"{call} finds the {options.result}")


def _of_parameters(run: Run, options: SqlCommand, known: bool = False) -> tuple[Run, Selection]:
    """The question, with thresholds from the function's parameters, unless any will do."""
    dialect, question = run.engine.dialect, Question.of(options)
    if known:
        question.min_support = 1
    else:
        table = run.engine.store(
            "parameters", dialect.step("script/parameters", rules=options.rules)
        )
        for name in ("support", "confidence"):
            share = vars(question)[f"min_{name}"] = Parameter(1)
            share.sql = reference(dialect.select(table, name))
    return run, run.select(options.result, question)[1]


def _run(dialect: Dialect, options: SqlCommand, inline: bool, levels: int = 0) -> Run:
    engine = Script(dialect, inline)
    return Run(UnseenSource(engine, engine.title), options, levels or options.levels)


def _statement(run: Run, selection: Selection) -> str:
    return run.engine.complete(selection.ordered(run.engine.dialect))


def _thresholds(options: SqlCommand) -> dict[str, str | None]:
    return {
        "dialect": None,
        "min_support": percent(options.min_support) if options.min_support else None,
        "min_confidence": percent(options.min_confidence)
        if options.rules and not options.function
        else None,
    }


def _guided(sql: str, run: Run, what: str) -> str:
    assert isinstance(run.options, SqlCommand)
    question = f"{what} of {run.reading.table or run.source.title}."
    return guided(sql, question, run.settings(0, _thresholds(run.options)), run.engine.prefix)
