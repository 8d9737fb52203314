"""The Python interface. Each function takes its command's options as typed keywords."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any

from .journal import Journal, Level
from .options import Group, Question
from .options.analyses import BacktestCommand, CompareCommand, RelatedCommand, SubstitutesCommand
from .options.commands import (
    BasketsCommand,
    EvaluateCommand,
    ExplainCommand,
    LoadCommand,
    ProfileCommand,
    RecommendCommand,
    RulesCommand,
    SqlCommand,
)
from .options.group import keywords, method_keywords
from .options.mining import ItemsetQuestion, RuleOptions
from .rows import Rows, View
from .run import Answer, Run
lazy from .analyses.backtesting import backtesting
lazy from .analyses.companions import companions
lazy from .analyses.comparing import comparison
lazy from .analyses.substituting import substitution
lazy from .applying.evaluating import evaluation
lazy from .applying.recommending import basket_source, recommendations
lazy from .applying.supporting import support
lazy from .explaining.explanation import Explanation, as_markdown
lazy from .explaining.steps import walk
lazy from .loading import store
lazy from .mining.lattice import Lattice
lazy from .output import notebook
lazy from .output.files import draft
lazy from .output.trace import trace_lines
lazy from .profiling.display import Profile
lazy from .profiling.survey import survey
lazy from .scripting import write_script
lazy from .selection.question import is_top_k


class Result(View):
    """The frequent itemsets of a source, kept in work tables until `close`."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._question = Question.of(run.options)
        self._kind = "rules" if RuleOptions.of(run.options).given() else "itemsets"
        with run.working():
            _ = run.transactions
            # What --top must mine depends on whether itemsets or rules are asked for.
            if not is_top_k(self._question):
                run.lattice_for(self._kind, self._question)

    @method_keywords(ItemsetQuestion)
    def itemsets(self, options: ItemsetQuestion) -> Rows:
        """The itemsets. Options given here replace those given to `mine`."""
        return self._rows("itemsets", self._question.changed(options))

    @method_keywords(Question)
    def rules(self, options: Question) -> Rows:
        """The rules. Options given here replace those given to `mine`."""
        return self._rows("rules", self._question.changed(options))

    @property
    def baskets(self) -> int:
        return self._latest().census.baskets

    @property
    def levels(self) -> list[Level]:
        return self._latest().report

    @property
    def trace(self) -> str:
        """The counting chosen and each level's sizes; with `trace=True`, small levels by name."""
        return "\n".join(trace_lines(self._latest().counting, self.levels))

    @property
    def sql(self) -> str:
        """Every statement so far, as a script that replays."""
        return self._run.script(self._run.journal.statements, "itemsets", self._run.settings(0, {}))

    def __repr__(self) -> str:
        return f"<Result from {self._run.source.title}>"

    def _repr_html_(self) -> str:
        last = self._run.latest
        baskets, levels = (last.census.baskets, last.report) if last else (None, [])
        return notebook.result_html(self._run.source.title, baskets, levels)

    def _rows(self, kind: str, question: Question) -> Rows:
        return Rows(self._run, lambda: self._run.mined(kind, question))

    def _latest(self) -> Lattice:
        if self._run.latest is None:
            self._rows(self._kind, self._question)
        assert self._run.latest
        return self._run.latest


@keywords(RulesCommand)
def mine(options: RulesCommand) -> Result:
    """Mine the frequent itemsets of a source.

    The source is a path, a URL, an open DuckDB or psycopg connection, a SparkSession, a data
    frame, or an iterable of baskets. Use the result in a `with` block, or close it.
    """
    return _opened(options.source, options, Result)


@keywords(SqlCommand)
def sql(options: SqlCommand) -> str:
    """The script for a run, written without a connection.

    With no `max_length` it has `levels` levels, and fails if the data needs more.
    """
    return write_script(options)


@keywords(ExplainCommand)
def explain(options: ExplainCommand) -> Explanation:
    """A real run, step by step: each one's purpose, SQL, rows, time and first rows.

    Print the result, or `save` it as Markdown. It holds no connection.
    """
    with closing(Run.open(options.source, options, Journal())) as run, run.working():
        return Explanation(as_markdown(walk(run, options)), run.input_files())


@keywords(LoadCommand)
def load(options: LoadCommand) -> int:
    """Store a file, frame or table as the (tid, item) table `into`, and say how many rows it has.

    The database is a DuckDB file, which is created if need be, a PostgreSQL URL, or a connection.
    """
    return store(options, Journal())


@keywords(ProfileCommand)
def profile(options: ProfileCommand) -> Profile:
    """Describe the baskets of a source.

    Print the result, or read its fields. It holds no connection, so there is nothing to close.
    """
    with closing(Run.open(options.source, options, Journal())) as run, run.working():
        return survey(run)


@keywords(RecommendCommand)
def recommend(options: RecommendCommand) -> Rows:
    """The best `top` items for each basket of the source, or for the items given as `basket`.

    `rules` is a table of the source, a file, a data frame or `Rows`. Use the rows in a `with`
    block, or close them.
    """
    return _rows(basket_source(options), options, recommendations)


@keywords(EvaluateCommand)
def evaluate(options: EvaluateCommand) -> Rows:
    """Every rule, recounted on the source's baskets, beside its original measures."""
    return _rows(options.source, options, evaluation)


@keywords(BasketsCommand)
def supporting_baskets(options: BasketsCommand) -> Rows:
    """The baskets that hold each of the `rules`, or the rule `antecedent` → `consequent`."""
    return _rows(options.source, options, support)


@keywords(RelatedCommand)
def related(options: RelatedCommand) -> Rows:
    """Each item's best `top` companions: those that it meets more often than chance would give."""
    return _rows(options.source, options, companions)


@keywords(CompareCommand)
def compare(options: CompareCommand) -> Rows:
    """The itemsets, or rules, that differ between each segment of `by` and the `baseline`."""
    return _rows(options.source, options, comparison)


@keywords(SubstitutesCommand)
def substitutes(options: SubstitutesCommand) -> Rows:
    """For each item, the `top` that have the same companions and are seldom bought with it."""
    return _rows(options.source, options, substitution)


@keywords(BacktestCommand)
def backtest(options: BacktestCommand) -> Rows:
    """How often rules, and best sellers, name an item hidden from a basket after the `split`."""
    return _rows(options.source, options, backtesting)


def _rows[G: Group](source: Any, options: G, command: Callable[[Run, G], Answer]) -> Rows:
    def rows(run: Run) -> Rows:
        if isinstance(rules := options.given().get("rules"), Rows):
            # They may be on another engine, and Parquet keeps their types on the way.
            path = vars(options)["rules"] = run.engine.resources.enter_context(
                draft("rules.parquet")
            )
            rules.save(path)
        return Rows(run, lambda: command(run, options))

    return _opened(source, options, rows)


def _opened[T](source: Any, options: Group, view: Callable[[Run], T]) -> T:
    """A view of a new run, which is left open for it."""
    with ExitStack() as on_error:
        made = view(on_error.enter_context(closing(Run.open(source, options, Journal()))))
        on_error.pop_all()
    return made
