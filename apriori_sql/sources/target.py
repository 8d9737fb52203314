"""Checks the table that --into names."""

from ..engines.base import WORK_PREFIX, Engine, Listed
from ..errors import InputError
from ..options import Reading
from .names import find_table
from .source import Source


def check_target(
    source: Source | None, table: str, replace: bool, options: Reading, lookups: tuple[object, ...]
) -> None:
    """Refuse a name that would lose data. Cheap, so it also runs before mining."""
    if source is None:
        raise InputError("--into needs a database as the source. For a file, use --output.")
    if not table.strip():
        raise InputError("--into needs the name of a table.")
    named = (options.table, *lookups)
    engine = source.engine
    if engine.dialect.table_parts(table)[-1].startswith(WORK_PREFIX):
        raise InputError(
            f"Names that start with {WORK_PREFIX} are for work tables. Choose another."
        )
    with engine.working():
        existing = find_table(engine, table, engine.tables_near(engine.dialect.table_parts(table)))
        if existing and existing in _behind(engine, _inputs(source, named, options)):
            raise InputError(
                f"{table} is read by this run, and a source is never changed. Choose another name."
            )
        if existing and not replace:
            raise InputError(f"The table {table} exists. Add --replace, or choose another name.")
        engine.check_publishing(table)


def _inputs(source: Source, named: tuple[object, ...], options: Reading) -> set[Listed]:
    """The tables that are `named`, and those in the options' SQL."""
    dialect = source.engine.dialect
    names = {
        tuple(part.lower() for part in parts)
        for name in named
        if isinstance(name, str)
        for parts in (dialect.table_parts(name), name.split("."))
    }
    if options.query:
        names |= _read_by(source.engine, dialect.fragment(options.query, "--query"))
    for option, sql in (*(("--where", sql) for sql in options.where), ("--value", options.value)):
        if sql:
            names |= _read_by(source.engine, f"SELECT ({dialect.fragment(sql, option)})")
    return _named(source.engine, names) | ({source.table} if source.table else set())


def _read_by(engine: Engine, sql: str) -> set[tuple[str, ...]]:
    """The names of the tables that the SQL reads, itself or through any number of macros."""
    macros, texts = engine.macros(), [sql]
    for text in texts:
        called = engine.dialect.words([text], "The SQL") & macros.keys()
        texts += (macros.pop(name) for name in called)
    return {name for text in texts for name in engine.dialect.tables_read(text)}


def _behind(engine: Engine, inputs: set[Listed]) -> set[Listed]:
    """The inputs, and the tables that their rows come from, through any number of views."""
    found, waiting = set(inputs), list(inputs)
    while waiting:
        table = waiting.pop()
        for sql in engine.definitions(table):
            new = _named(engine, _read_by(engine, sql), beside=table) - found
            found |= new
            waiting += new
    return found


def _named(
    engine: Engine, names: set[tuple[str, ...]], beside: Listed | None = None
) -> set[Listed]:
    """Every table that one of the names may mean, in a view that stands `beside` them or not."""

    def spellings(table: Listed) -> list[tuple[str, ...]]:
        full = tuple(part.lower() for part in table.parts)
        alone = table.visible or (beside and beside.parts[:-1] == table.parts[:-1])
        return [full, full[-2:], (full[0], full[-1]), full[-1:] if alone else full]

    return {table for table in engine.tables_near(*names) if not names.isdisjoint(spellings(table))}
