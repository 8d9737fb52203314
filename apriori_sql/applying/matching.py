"""Brings rules and baskets to the same integers: segments, items and sets."""

import re
from dataclasses import dataclass

from ..engines.base import Engine
from ..errors import InputError, listing
from ..mining.baskets import Data, Segmented, count_baskets, item_counts, numbered, segment_name
from ..options import Options, flag
from ..selection.ranking import Selection
from ..sources.hierarchy import apply_taxonomy, read_labels
from ..sources.lines import Lines
from ..sources.names import find_column
from ..sources.source import Source
from ..statements.relations import Column, Relation, Table
from .opening import Applied
from .saved import SIDES, Saved, as_text

MAX_RULE_ITEMS = 100


@dataclass(frozen=True)
class Matched:
    source: Source
    options: Options
    data: Segmented
    rules: Table  # (rule, segment, baskets, by_1.., and the measures that were asked for)
    items: Table  # (id, segment, item, source_item, count)
    members: Table  # (id, rule, item), as in sql/apply/sides.sql
    baskets: Relation  # (basket, segment, tid_1.., items)

    def names(self, members: Relation) -> Table:
        """The sorted items of the sets that have these members."""
        engine = self.source.engine
        names = engine.dialect.step(
            "select/names", members=members, dictionary=self.items, sets=members
        )
        return engine.store("names", names)

    def basket_columns(self, taken: list[str]) -> dict[str, str]:
        """The columns that name a basket in a result that also has `taken`, with their SQL."""
        lines, quote = self.data.lines, self.source.engine.dialect.quote
        tid_names = lines.tid_names if len(lines.tid) > 1 else ("tid",)
        values = [f"segments.{c}" for c in lines.by] + [f"baskets.{c}" for c in lines.tid]
        columns = dict(zip((*lines.by_names, *tid_names), values, strict=True))
        for name in columns:
            if name.lower() in taken:
                raise InputError(f"{name} is the name of a result column. Rename it, with --query.")
        return {name: f"{value} AS {quote(name)}" for name, value in columns.items()}

    def rows(self, selection: Selection) -> Applied:
        settings = {"source": self.source.title, "baskets": f"{self.data.baskets:,}"}
        for name, value in self.options.given().items():
            if isinstance(value, str | int | tuple):
                settings[flag(name)] = ", ".join(value) if isinstance(value, tuple) else str(value)
        return Applied(self.source, self.options, selection, settings)


def match(
    source: Source,
    saved: Saved,
    options: Options,
    measures: list[str],
    basket: Lines | None = None,
    in_every_segment: bool = False,
) -> Matched:
    """`measures` are SQL over `given`, kept with each rule. `basket` stands in for the source's
    lines. `in_every_segment` lets rules that have no segments apply in each one of --by.
    """
    engine, dialect, step = source.engine, source.engine.dialect, source.engine.dialect.step
    engine.journal.begin("Read the source")
    lines, _ = apply_taxonomy(source, basket or source.lines(options), options)
    segment_columns = _segment_columns(saved, lines, in_every_segment)
    types = {column.name: column for column in engine.columns(lines.rows)}
    data = count_baskets(Data(engine, lines))
    labels = read_labels(source, options.labels)

    engine.journal.begin("Match the rules' items")
    rules = _numbered_rules(data, saved, segment_columns, types, measures)
    by_value = _is_respelled(types["item"]) and not labels
    item = "item"
    if by_value:
        item = f"CAST(item AS {types['item'].type})"
    elif saved.numerals and (saved.in_json or basket or lines.item_kind == "integer"):
        item = "CAST(item AS BIGINT)"
    sides: Relation = step("apply/sides", rules=rules, item=item)
    if engine.columns(sides)[-1].kind == "text":
        sides = step("apply/sides", rules=rules, item=dialect.exact(item))
    counts: Relation = engine.store("counts", item_counts(data, Options(), ()))
    spelled = "counts.item"
    if labels:
        sides, counts = _labelled(engine, sides, counts, labels, typed=basket is not None)
        spelled = "counts.name"
    same = [spelled, "wanted.item"]
    same_item = " = ".join(same if by_value else (_text(engine, side) for side in same))
    items = engine.store(
        "items", step("apply/items", sides=sides, counts=counts, same_item=same_item)
    )
    _check_items(data, items, typed=basket is not None)
    members = engine.store("members", step("apply/members", sides=sides, items=items))
    baskets = step(
        "apply/baskets",
        key=[f"lines.{column}" for column in data.key],
        lines=data.lines.rows,
        items=items,
        segment=data.segment,
    )
    _, numbers = numbered(engine, "baskets", baskets)
    return Matched(source, options, data, rules, items, members, numbers)


def _segment_columns(saved: Saved, lines: Lines, in_every_segment: bool) -> list[Column]:
    """The rules' column for each column of --by, or none."""
    found = [column for name in lines.by_names if (column := find_column(name, saved.columns))]
    if unused := [column.name for column in saved.segments if column not in found]:
        raise InputError(
            f"The rules are by {listing(unused)}, so each holds only in its own segment. Add "
            f"{' '.join(f'--by {name}' for name in unused)}. "
            "If that is no segment, move the column after antecedent and consequent."
        )
    if len(found) < len(lines.by) and (found or not in_every_segment):
        lacking = next(name for name in lines.by_names if not find_column(name, found))
        raise InputError(
            f"The rules have no column {lacking}: they were not mined by it. "
            f"Leave out --by {lacking}."
        )
    return found


def _numbered_rules(
    data: Segmented, saved: Saved, by: list[Column], types: dict[str, Column], measures: list[str]
) -> Table:
    engine, dialect = data.engine, data.engine.dialect
    values = {name: f"segments.{name}" for name in data.lines.by}
    same = []
    for name, column in zip(data.lines.by, by, strict=False):
        ours, theirs = f"given.{dialect.quote(column.name)}", values[name]
        if _is_respelled(types[name]):
            values[name] = f"CAST({ours} AS {types[name].type})"
            same.append(dialect.same(values[name], theirs))
        else:
            values[name] = dialect.exact(ours) if column.kind == "text" else ours
            same.append(dialect.same(_text(engine, ours), _text(engine, theirs)))
    kept = [f"{value} AS {name}" for name, value in values.items()]
    numbering = dialect.step(
        "apply/rules",
        columns=[*kept, *(f"given.{side}" for side in SIDES), *measures],
        rules=saved.rows,
        segments=data.segments,
        same_segment=" AND ".join(same) or "TRUE",
    )
    rules = engine.store("rules", numbering)
    ((count, shortest, longest),) = engine.fetch(dialect.step("apply/shape", rules=rules))
    if not count:
        engine.journal.notice("There are no rules to apply.")
    elif not shortest:
        raise InputError("A rule has no antecedent or no consequent. Remove it from the rules.")
    elif longest > MAX_RULE_ITEMS:
        raise InputError(
            f"A rule has {longest:,} items. Keep to rules of {MAX_RULE_ITEMS} or fewer."
        )
    if not data.baskets:
        engine.journal.notice("There are no baskets.")
    elif by:
        names = ", ".join(data.lines.by)
        lost = dialect.select(rules, f"DISTINCT {names}", "segment = 0", data.lines.by)
        bare = f"id NOT IN (SELECT segment FROM {rules.name})"
        for what, segments in (
            ("rules but no baskets", lost),
            ("baskets but no rules", dialect.select(data.segments, names, bare, data.lines.by)),
        ):
            if found := engine.fetch(segments):
                engine.journal.notice(f"Segments with {what}: {listing(map(segment_name, found))}.")
    return rules


def _labelled(
    engine: Engine, sides: Relation, counts: Relation, labels: Relation, typed: bool
) -> tuple[Relation, Relation]:
    """The rules' items as labels, and the baskets' items with a `name`."""
    dialect, step = engine.dialect, engine.dialect.step
    # A typed item that has no label may itself be one.
    coded = dialect.select(counts, where="FALSE") if typed else counts
    names = engine.store("labels", step("source/labels", labels=labels, items=coded))
    name = dialect.exact(dialect.translate("coalesce(labels.name, CAST(items.item AS TEXT))"))

    def labelled(rows: Relation, columns: str, alias: str) -> Relation:
        return step(
            "apply/labelled", rows=rows, columns=columns, labels=names, name=name, alias=alias
        )

    if not engine.fetch(step("apply/named", sides=sides, labels=names)):
        sides = labelled(sides, "id, rule, segment", "item")
    return sides, labelled(counts, "items.*", "name")


def _check_items(data: Segmented, items: Table, typed: bool) -> None:
    engine = data.engine
    absent = engine.fetch(engine.dialect.step("apply/absent", items=items))
    if absent and absent[0][0] is None:
        raise InputError("A rule has NULL as an item. Remove it from the rules.")
    if absent and data.baskets and not typed:
        count = absent[0][1]
        engine.journal.notice(
            f"{count:,} of the rules' items {'is' if count == 1 else 'are'} in no basket: "
            f"{listing(item for item, _ in absent)}{', …' if count > len(absent) else '.'} If the "
            "rules were mined with --taxonomy, --roll-up or --labels, give the same option here."
        )


def _is_respelled(column: Column) -> bool:
    """Whether a file may spell such values differently, or give them back as text.

    The rules' values then take the baskets' type. All others are compared as text, so that
    007 is never 7.
    """
    dated = re.match("date|time|uuid", column.type, re.IGNORECASE)
    return column.kind in ("number", "boolean") or (column.kind == "other" and bool(dated))


def _text(engine: Engine, value: str) -> str:
    return engine.dialect.exact(as_text(engine.dialect, value))
