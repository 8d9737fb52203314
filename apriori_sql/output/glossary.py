"""What each column means, for readers who did not run the command."""

from ..statements.measures import measures

_RULES = {
    "antecedent": "The items that a basket holds.",
    "consequent": "The items that it then tends to hold too.",
    "count": "Baskets that hold both sides.",
    "antecedent_count": "Baskets that hold the antecedent.",
    "consequent_count": "Baskets that hold the consequent.",
    "value": "What the rule's items came to, in the baskets that hold them all.",
    "antecedent_value": "The antecedent's part of the value.",
    "consequent_value": "The consequent's part of the value.",
    "original_support": "The rule's support where it was mined.",
    "original_confidence": "The rule's confidence where it was mined.",
    "original_lift": "The rule's lift where it was mined.",
    "rank": "The item's place among the basket's recommendations, from 1.",
    "item": "The item recommended.",
}
_ITEMSETS = {
    "items": "Items that are found together.",
    "size": "The number of items.",
    "count": "Baskets that hold them all.",
    "value": "What the items came to, in the baskets that hold them all.",
}


def meanings(kind: str, columns: list[str]) -> dict[str, str]:
    """Segment and tid columns are the user's own, and have no entry."""
    kind, known = ("itemsets", _ITEMSETS) if kind == "itemsets" else ("rules", _RULES)
    known = known | {name: measure.meaning for name, measure in measures(kind).items()}
    return {name: known[name] for name in columns if name in known}
