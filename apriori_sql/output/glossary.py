"""What each column means, for readers who did not run the command."""

from ..statements.measures import measures

_RULES = {
    "antecedent": "The antecedent: the items that a basket holds.",
    "consequent": "The consequent: the items that it then tends to hold too.",
    "count": "Baskets that hold both sides.",
    "antecedent_count": "Baskets that hold the antecedent.",
    "consequent_count": "Baskets that hold the consequent.",
    "support": "How common the rule is: the share of all baskets that hold both sides.",
    "confidence": "How often the rule comes true: of the baskets that hold the antecedent, "
    "the share that hold the consequent too.",
    "lift": "How many times likelier the consequent is with the antecedent than in the average "
    "basket. 1 means no link (independence).",
    "leverage": "How much the support exceeds what chance would give, as a share of all baskets.",
    "conviction": "How many times more often the rule would fail by chance than it does. "
    "Infinite if it never fails.",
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
_HEADINGS = {
    "antecedent": "If a basket holds",
    "consequent": "Then also",
    "count": "Baskets",
    "antecedent_count": "With “if”",
    "consequent_count": "With “then”",
    "antecedent_value": "“If” value",
    "consequent_value": "“Then” value",
}


def heading(column: str) -> str:
    return _HEADINGS.get(column) or column.replace("_", " ").capitalize()


def meanings(kind: str, columns: list[str]) -> dict[str, str]:
    """Segment and tid columns are the user's own, and have no entry."""
    kind, known = ("itemsets", _ITEMSETS) if kind == "itemsets" else ("rules", _RULES)
    known = {name: measure.meaning for name, measure in measures(kind).items()} | known
    return {name: known[name] for name in columns if name in known}
