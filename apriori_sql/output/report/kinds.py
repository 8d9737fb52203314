"""What sets one kind of result apart. Its words and its pictures are in its template."""

from dataclasses import dataclass
from itertools import pairwise

from ...errors import InputError
from ...selection.ranking import Selection

AXIS_TITLES = {
    "support": "Support: share of all baskets",
    "confidence": "Confidence: how often the rule comes true",
    "size": "Items in the set",
}


@dataclass(frozen=True)
class Kind:
    # In templates/report/.
    template: str
    # The columns that hold items.
    sides: tuple[str, ...]
    # The figure that shades a mark, and that a bound is first offered for.
    strength: str
    # ORDER BY keys that put the best rows first, if the result's own order does not.
    best: tuple[str, ...] = ()
    # The side on which a chosen item is looked for, if not on any.
    side: str = ""
    # For the scatter: the figures across and then up.
    axes: tuple[str, ...] = ()
    # For segments side by side: the figure to compare.
    beside: str = ""
    # For the spans: the figures where a line starts and ends, and where its dot is.
    span: tuple[str, ...] = ()


def kind_of(selection: Selection) -> Kind:
    name, columns = selection.kind, selection.columns

    def named(*items: str) -> tuple[str, ...]:
        """Under --labels, these columns keep the codes, and each is followed by the names."""
        labelled = (items[0], f"{items[0]}_name") in pairwise(columns)
        return tuple(f"{item}_name" if labelled else item for item in items)

    rule, itemset = ("antecedent", "consequent"), ("items",)
    match name:
        case "rules":
            return Kind("rules", rule, "lift", axes=("support", "confidence"), beside="confidence")
        case "itemsets":
            return Kind("itemsets", itemset, "support", axes=("support", "size"), beside="count")
        case "related items":
            sides = named("item", "related")
            return Kind("related", sides, "lift", ("rank", "count DESC"), sides[0])
        case "substitutes":
            sides, span = named("item", "substitute"), ("expected", "count", "count")
            return Kind(
                "substitutes", sides, "similarity", ("rank", "p_value"), sides[0], span=span
            )
        case "changes":
            of_rules = "confidence" in selection.figures
            sides, share = (rule, "confidence") if of_rules else (itemset, "support")
            return Kind("compare", sides, "ratio", span=(f"baseline_{share}", share, share))
        case "backtest results":
            span = ("hit_rate_low", "hit_rate_high", "hit_rate")
            return Kind("backtest", ("method",), "hit_rate", ("baskets DESC",), span=span)
    raise InputError(f"There is no report or chart of {name}. Write an .xlsx or .csv file.")
