"""The commands: what each takes, what it does, and its examples."""

import json
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

lazy from rich.console import Console

from ..options import Group, Question
from ..options.analyses import BacktestCommand, CompareCommand, RelatedCommand, SubstitutesCommand
from ..options.commands import (
    BasketsCommand,
    EvaluateCommand,
    ExplainCommand,
    ItemsetsCommand,
    LoadCommand,
    ProfileCommand,
    RecommendCommand,
    RulesCommand,
    SqlCommand,
)
from ..options.output import ExplainOutput, Output, ProfileOutput, Quietness
from ..output.text import counted
from . import messages
lazy from ..analyses.backtesting import backtesting
lazy from ..analyses.companions import companions
lazy from ..analyses.comparing import comparison
lazy from ..analyses.substituting import substitution
lazy from ..applying.evaluating import evaluation
lazy from ..applying.recommending import basket_source, recommendations
lazy from ..applying.supporting import support
lazy from ..explaining.explanation import Explanation, as_markdown, check_ending
lazy from ..explaining.steps import walk
lazy from ..loading import store
lazy from ..output.trace import trace_lines
lazy from ..profiling.display import show
lazy from ..profiling.survey import survey
lazy from ..run import Answer, Run
lazy from ..scripting import write_script
lazy from .delivery import deliver, opened, save_script


class Command(NamedTuple):
    help: str
    # Takes one of each of the groups.
    run: Callable[..., None]
    groups: tuple[type[Group], ...]
    examples: str


def _mining(command: Callable[[Run, Any], Answer]) -> Callable[..., None]:
    """Runs a command that mines, and so has levels to --trace."""

    def traced(run: Run, options: Any) -> Answer:
        answer = command(run, options)
        if options.trace and answer.lattice:
            messages.say("\n".join(trace_lines(answer.lattice.counting, answer.lattice.report)))
        return answer

    return lambda options, output: deliver(options.source, options, output, traced)


def _profile(options: ProfileCommand, output: ProfileOutput) -> None:
    with opened(options.source, options, Output.of(output)) as run:
        profile = survey(run)
    save_script(output, profile.sql, run.journal)
    if output.format == "json":
        print(json.dumps(profile.to_dict(), indent=2, default=str))
    else:
        show(Console(highlight=False), profile)


def _explain(options: ExplainCommand, output: ExplainOutput) -> None:
    if output.output:
        check_ending(output.output)
    with opened(options.source, options, Output.of(output)) as run:
        explanation = Explanation(as_markdown(walk(run, options)), run.input_files())
    if output.output:
        explanation.save(output.output)
    elif sys.stdout.isatty():
        explanation.show()
    else:
        print(explanation)


def _load(options: LoadCommand, output: Quietness) -> None:
    start = perf_counter()
    rows = counted(store(options, messages.journal(output.quiet)), "rows")
    if not output.quiet:
        messages.say(
            f"{rows} in {perf_counter() - start:.1f} s, written to the table {options.into}."
        )


COMMANDS = {
    "rules": Command(
        "Mine association rules.",
        _mining(lambda run, options: run.mined("rules", Question.of(options))),
        (RulesCommand, Output),
        """
  apriori-sql rules baskets.csv
  apriori-sql rules shop.duckdb --table lines --tid order_id --item product --min-support 1%
  apriori-sql rules postgresql://analyst@warehouse/sales --table retail.lines \\
      --tid order_id --item sku --min-count 200 --into analytics.bought_together --replace""",
    ),
    "itemsets": Command(
        "Mine frequent itemsets.",
        _mining(lambda run, options: run.mined("itemsets", Question.of(options))),
        (ItemsetsCommand, Output),
        """
  apriori-sql itemsets baskets.csv --min-count 2 --trace
  apriori-sql itemsets baskets.csv --top 20 --min-length 2
  apriori-sql itemsets shop.duckdb --table lines --min-support 1% --kind closed -o sets.parquet""",
    ),
    "related": Command(
        "List each item's best companions: a cross-sell sheet.",
        _mining(lambda run, options: companions(run, options)),
        (RelatedCommand, Output),
        """
  apriori-sql related baskets.csv --top 3
  apriori-sql related shop.duckdb --table lines --item sku --labels products -o cross_sell.xlsx""",
    ),
    "substitutes": Command(
        "List the items that are bought in place of each item.",
        _mining(lambda run, options: substitution(run, options)),
        (SubstitutesCommand, Output),
        """
  apriori-sql substitutes baskets.csv --top 3
  apriori-sql substitutes shop.duckdb --table lines --filter "p_value < 0.01" --into rivals""",
    ),
    "compare": Command(
        "Find what changed, or what sets a segment apart.",
        _mining(lambda run, options: comparison(run, options)),
        (CompareCommand, Output),
        """
  apriori-sql compare shop.duckdb --table lines --by country --non-redundant
  apriori-sql compare shop.duckdb --table lines --by quarter --baseline Q1 --of rules""",
    ),
    "explain": Command(
        "Walk through a real run, with the SQL and first rows of each step.",
        _explain,
        (ExplainCommand, ExplainOutput),
        """
  apriori-sql explain baskets.csv --min-count 2 --counting join
  apriori-sql explain shop.duckdb --table lines --min-support 1% --plans --output review.md""",
    ),
    "sql": Command(
        "Print the SQL for a run, without connecting to anything.",
        lambda options: print(write_script(options), end=""),
        (SqlCommand,),
        """
  apriori-sql sql --table lines --min-support 1% --max-length 3 --counting join
  apriori-sql sql --dialect postgres --table retail.lines --tid order_id --item sku \\
      --min-support 1% --max-length 3 --single-statement""",
    ),
    "profile": Command(
        "Describe the baskets, and advise on the support.",
        _profile,
        (ProfileCommand, ProfileOutput),
        """
  apriori-sql profile baskets.csv
  apriori-sql profile shop.duckdb --table lines --tid order_id --item product --format json""",
    ),
    "load": Command(
        "Store baskets of any layout as a (tid, item) table.",
        _load,
        (LoadCommand, Quietness),
        """
  apriori-sql load baskets.csv shop.duckdb --into lines
  apriori-sql load sales/*.csv postgresql://analyst@warehouse/sales --into retail.lines \\
      --tid order_id --item sku --replace""",
    ),
    "recommend": Command(
        "Recommend the best next items for each basket.",
        lambda options, output: deliver(basket_source(options), options, output, recommendations),
        (RecommendCommand, Output),
        """
  apriori-sql recommend --rules rules.csv --basket pasta --basket basil
  apriori-sql recommend shop.duckdb --table open_carts --rules rules --top 3 --into suggestions""",
    ),
    "backtest": Command(
        "Test recommendations on later baskets, beside best sellers.",
        _mining(lambda run, options: backtesting(run, options)),
        (BacktestCommand, Output),
        """
  apriori-sql backtest shop.duckdb --table lines --time day --split 2026-05-01
  apriori-sql backtest shop.duckdb --table lines --time day --split 2026-05-01 --rules rules""",
    ),
    "evaluate": Command(
        "Recount saved rules on other baskets.",
        lambda options, output: deliver(options.source, options, output, evaluation),
        (EvaluateCommand, Output),
        """
  apriori-sql evaluate april.csv --rules march_rules.parquet
  apriori-sql evaluate shop.duckdb --table lines --where "region = 'North'" --rules rules \\
      --filter "lift < original_lift / 2" """,
    ),
    "baskets": Command(
        "List the baskets that support a rule, or each of some saved rules.",
        lambda options, output: deliver(options.source, options, output, support),
        (BasketsCommand, Output),
        """
  apriori-sql baskets baskets.csv --antecedent pasta --antecedent basil --consequent parmesan
  apriori-sql baskets shop.duckdb --table lines --rules rules --filter "lift > 10" """,
    ),
}
