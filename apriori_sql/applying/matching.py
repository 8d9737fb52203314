"""Brings rules and baskets to the same integers: segments, items and sets."""

from dataclasses import dataclass

from ..errors import InputError, listing
from ..mining.encoding import Census, count_baskets, segment_name
from ..run import Run
from ..sources.names import find_column
from ..sources.naming import Naming
from ..sources.transactions import Transactions
from ..statements import Column, Relation, Table
from .items import as_typed, is_respelled, notice_absent, paired_items
from .saved import SIDES, Saved
from .succession import ahead, decoded

MAX_RULE_ITEMS = 100


@dataclass(frozen=True)
class Matched:
    census: Census
    rules: Table  # (rule, segment, baskets, by_1.., and the measures that were asked for)
    items: Table  # (id, segment, item, code, source_item, count). `item` is the label, if any
    members: Table  # (id, rule, item), as in sql/apply/sides.sql
    baskets: Relation  # (basket, segment, tid_1.., items)
    naming: Naming  # of the rules' codes

    @property
    def labelled(self) -> bool:
        return self.naming.labels is not None

    def names(self, members: Relation) -> Table:
        """The sorted items of the sets that have these members."""
        engine = self.census.engine
        names = engine.dialect.step(
            "select/names",
            members=members,
            dictionary=self.items,
            sets=members,
            labelled=self.labelled,
        )
        return engine.store("names", names)

    def basket_columns(self, taken: list[str]) -> dict[str, str]:
        """The columns that name a basket in a result that also has `taken`, with their SQL."""
        lines, quote = self.census.lines, self.census.engine.dialect.quote
        tid_names = lines.tid_names if len(lines.tid) > 1 else ("tid",)
        values = [f"segments.{c}" for c in lines.by] + [f"baskets.{c}" for c in lines.tid]
        columns = dict(zip((*lines.by_names, *tid_names), values, strict=True))
        for name in columns:
            if name.lower() in taken:
                raise InputError(f"{name} is the name of a result column. Rename it, with --query.")
        return {name: f"{value} AS {quote(name)}" for name, value in columns.items()}


def match(
    run: Run,
    saved: Saved,
    measures: list[str],
    in_every_segment: bool = False,
    typed: bool = False,
    sample: Transactions | None = None,
) -> Matched:
    """`measures` are SQL over `given`, kept with each rule. `typed` says that the user typed the
    basket. `in_every_segment` lets rules that have no segments apply in each one of --by.
    A `sample` takes the place of the run's baskets, and may well lack some of the rules' items.
    """
    engine, step, lines = run.engine, run.engine.dialect.step, sample or run.transactions
    segment_columns = _segment_columns(saved, lines, in_every_segment)
    census = count_baskets(lines)
    plain = decoded(census)
    types = {column.name: column for column in engine.columns(plain.lines.rows)}

    engine.journal.begin("Match the rules' items")
    rules = _numbered_rules(census, saved, segment_columns, types, measures)
    sides, paired, naming = paired_items(plain, saved, rules, types["item"], typed)
    members = engine.store("members", step("apply/members", sides=sides, items=paired))
    shown = step("apply/dictionary", items=paired, **naming.shown(engine.dialect, paired))
    items = engine.store("dictionary", shown)
    if not (typed or sample):
        notice_absent(census, items)
    if run.options.given().get("next"):
        members, items = ahead(lines, members, items)
    baskets = step(
        "apply/baskets",
        key=[f"lines.{column}" for column in census.key],
        lines=census.lines.rows,
        items=items,
        segment=census.segment,
    )
    _, numbers = engine.store_numbered("baskets", baskets)
    return Matched(census, rules, items, members, numbers, naming)


def _segment_columns(saved: Saved, lines: Transactions, in_every_segment: bool) -> list[Column]:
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
    census: Census, saved: Saved, by: list[Column], types: dict[str, Column], measures: list[str]
) -> Table:
    engine, dialect = census.engine, census.engine.dialect
    values = {name: f"segments.{name}" for name in census.lines.by}
    same = []
    for name, column in zip(census.lines.by, by, strict=False):
        ours, theirs = f"given.{dialect.quote(column.name)}", values[name]
        if is_respelled(types[name]):
            values[name] = as_typed(dialect, ours, column, types[name])
            same.append(dialect.same(values[name], theirs))
        else:
            values[name] = dialect.exact(ours) if column.kind == "text" else ours
            same.append(
                dialect.same(engine.dialect.exact_text(ours), engine.dialect.exact_text(theirs))
            )
    kept = [f"{value} AS {name}" for name, value in values.items()]
    numbering = dialect.step(
        "apply/rules",
        columns=[*kept, *(f"given.{side}" for side in SIDES), *measures],
        rules=saved.rows,
        segments=census.segments,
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
    if by:
        names = ", ".join(census.lines.by)
        lost = dialect.select(rules, f"DISTINCT {names}", "segment = 0", census.lines.by)
        bare = f"id NOT IN (SELECT segment FROM {rules.name})"
        for what, segments in (
            ("rules but no baskets", lost),
            ("baskets but no rules", dialect.select(census.segments, names, bare, census.lines.by)),
        ):
            if found := engine.fetch(segments):
                engine.journal.notice(f"Segments with {what}: {listing(map(segment_name, found))}.")
    return rules
