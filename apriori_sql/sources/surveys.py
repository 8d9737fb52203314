"""What the first cells of each column are like. Of a database, only counts are asked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ..engines.base import Engine
from ..ingest import vocabulary
from ..ingest.raw import RawTable, sample_size
from ..ingest.vocabulary import AMOUNTS, FLAGS, FORMS, form


@dataclass
class Survey:
    # How many cells have each form. An empty one has the form "".
    forms: Counter[str] = field(default_factory=Counter)
    distinct: int = 0

    @property
    def filled(self) -> int:
        return self.forms.total() - self.forms[""]

    @property
    def is_key(self) -> bool:
        return self.distinct == self.forms.total()

    @property
    def repeats(self) -> bool:
        return self.distinct < self.filled

    @property
    def said(self) -> set[str]:
        return self.forms.keys() - {""}

    @property
    def has_amounts(self) -> bool:
        """Whether the cells say only yes, no or how many."""
        return self.said <= AMOUNTS

    def separator(self, share: float = 0.25) -> str | None:
        """What separates items, if more than this share of the cells look like lists."""
        if self.forms["["] > self.filled * 0.9:
            return "["
        counts = {mark: self.forms[mark] for mark in "|;,\t\n"}
        counts[","] += self.forms["number or list"]
        best = max(counts, key=lambda mark: counts[mark])
        return best if counts[best] > self.filled * share else None


def surveyed(engine: Engine, raw: RawTable) -> dict[str, Survey]:
    if raw.format:
        # A last row of totals is unlike the others.
        end = -1 if raw.sample[1:] and vocabulary.is_total(raw.sample[-1][0]) else None
        return {
            name: Survey(Counter(c and form(c) for c in cells[:end]), len({*cells[:end]} - {""}))
            for name, cells in raw.cells.items()
        }
    dialect, surveys = engine.dialect, [Survey() for _ in raw.columns]
    texts = (dialect.exact_text(dialect.quote(column.name)) for column in raw.columns)
    selected = ["0 AS one", f"{dialect.array(texts)} AS cells"]
    first = dialect.select(raw.rows, selected, limit=sample_size(len(surveys)))
    cells = dialect.step("layouts/cells", keys="one", rows=first, absent=None)
    tests = (
        dialect.expression(t"regexp_matches(lower(trim(cell)), {dialect.literal(pattern)})")
        for pattern in FORMS.values()
    )
    cases = " ".join(f"WHEN {test} THEN {place}" for place, test in enumerate(tests))
    counts = engine.fetch(dialect.step("layouts/forms", form=f"CASE {cases} END", cells=cells))
    for place, index, size, distinct in counts:
        if index is not None:
            surveys[place - 1].forms[list(FORMS)[index]] = size
            surveys[place - 1].distinct += distinct
    rows = sum(size for place, _, size, _ in counts if place == 1)
    for survey in surveys:
        survey.forms[""] = rows - survey.filled
    return {column.name: survey for column, survey in zip(raw.columns, surveys, strict=True)}


def likely_tid(raw: RawTable, surveys: dict[str, Survey], names: Sequence[str]) -> str | None:
    """The column that looks most like an order number: codes that repeat in unbroken runs."""

    def merit(name: str) -> int:
        survey, cells = surveys[name], raw.cells.get(name, ())
        in_runs = len(list(groupby(filter(None, cells)))) == survey.distinct > 1
        coded = survey.said <= {"code", "number", *FLAGS}
        named = vocabulary.names_basket(name) - vocabulary.names_measure(name)
        named -= vocabulary.names_item(name)
        return 2 * named + (not survey.forms[""]) + (not survey.is_key) + in_runs + coded

    return max((name for name in names if surveys[name].filled), key=merit, default=None)


def likely_item(
    raw: RawTable, surveys: dict[str, Survey], names: Sequence[str], tid: Sequence[str]
) -> str | None:
    """The column that looks most like a product: a name on every row, new within its order."""

    def merit(name: str) -> int:
        survey = surveys[name]
        pairs = set(zip(*(raw.cells.get(key, ()) for key in (*tid, name)), strict=True))
        varies = len(pairs) > len({pair[:-1] for pair in pairs})
        named = vocabulary.names_item(name) - vocabulary.names_measure(name)
        return 3 * named + 2 * varies + (not survey.forms[""]) + ("word" in survey.said)

    single = (name for name in names if surveys[name].filled and surveys[name].separator() != "[")
    return max(single, key=merit, default=None)
