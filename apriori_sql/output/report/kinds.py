"""What sets one kind of result apart. Its words and pictures are in templates/report/KIND.html."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    # The columns that hold items.
    sides: tuple[str, ...]
    # The figure that shades a mark.
    strength: str
    # The scatter's figures, across and then up.
    axes: tuple[str, ...] = ()
    # The figure to compare between segments.
    beside: str = "count"


KINDS = {
    "rules": Kind(("antecedent", "consequent"), "lift", ("support", "confidence"), "confidence"),
    "itemsets": Kind(("items",), "support", ("support", "size")),
}
AXIS_TITLES = {
    "support": "Support: share of all baskets",
    "confidence": "Confidence: how often the rule comes true",
    "size": "Items in the set",
}
