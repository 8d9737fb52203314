"""Which two columns of a table --labels and --taxonomy take."""

import re
import shlex
from dataclasses import replace
from typing import Literal

from ..errors import InputError, listing
from ..ingest.raw import Hints
from ..ingest.vocabulary import names_id
from ..options import Reading
from ..statements import Column, Relation
from .names import find_column, resolve_column
from .source import Source
from .transactions import Transactions
lazy from ..ingest.paths import are_paths
lazy from .lookups import LookupFile

# The two columns' own names, and what else the second is called.
_NAMES = {
    "labels": ("item", "name", "name|title|description|label"),
    "taxonomy": ("child", "parent", "parent|categor|group|department|aisle|type|class"),
}


def pair_columns(
    source: Source, lines: Transactions, options: Reading, which: Literal["labels", "taxonomy"]
) -> tuple[Relation, list[Column]]:
    """The rows, their column of items, and that of their names or parents."""
    engine, option, given = source.engine, f"--{which}", getattr(options, which)
    chosen, header = getattr(options, f"{which}_column"), getattr(options, f"{which}_header")
    first, second, alike = _NAMES[which]
    if own := {"labels": lines.has_label and "label", "taxonomy": lines.has_parent and second}[
        which
    ]:
        known = {column.name: column for column in engine.columns(lines.rows)}
        # Coffee may be filed under Coffee, which is no cycle.
        differ = " <> ".join(map(engine.dialect.exact_text, ("item", own)))
        pairs = engine.dialect.select(lines.rows, "*", differ if which == "taxonomy" else None)
        return pairs, [known.get(name, Column(name, "", "other")) for name in ("item", own)]
    if are_paths(given) and not (isinstance(given, str) and source.names_table(given)):
        named = [name for name in (lines.item_name, chosen) if name]
        given = LookupFile(given, Hints(header=header, names=named, is_lookup=True))
    else:
        options.refuse([f"{which}_header"], "applies to a file")
    rows = source.labels if given is None and source.labels else source.lookup(given, option)
    unseen = [Column(name, "", "other") for name in (first, chosen or second)]
    columns = engine.columns(rows) or unseen
    other = resolve_column(chosen, columns) if chosen else find_column(second, columns)
    rest = [column for column in columns if column != other]
    key = find_column(lines.item_name, rest) or find_column(first, rest)
    # Beside its id, a column that is called like the items describes them.
    if key and len(columns) == 2 and not other and _is_id(columns[0].name):
        key = columns[0]
    if len(columns) < 2:
        raise InputError(f"{option} needs two columns: {first} and {second}. It has only one.")
    key = key or rest[0]
    rest = [other] if other else [column for column in rest if column != key]
    likely = rest if len(rest) == 1 else [c for c in rest if re.search(alike, c.name.lower())]
    if which == "labels":
        likely = likely or [column for column in rest if column.kind == "text"]
    if len(likely) != 1:
        example = shlex.quote((likely or rest)[0].name)
        raise InputError(
            f"Say which column of {option} has the {second} of each {key.name}, as in "
            f"{option}-column {example}. Choose from: {listing(c.name for c in rest)}."
        )
    if len(columns) > 2:
        engine.journal.on_remark(f"Took {likely[0].name} by {key.name} from {option}.")
    if lines.item_kind == "integer" and key.kind == "text":
        # One blank makes pandas write every code as 1.0.
        key = replace(key, kind="number")
    return rows, [key, likely[0]]


def _is_id(name: str) -> bool:
    return names_id(name) or bool(re.search(r"(?i)(id|code|sku|no|number)$", name))
