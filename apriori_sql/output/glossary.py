"""What each column means, for readers who did not run the command."""

from ..statements.measures import measures

_ITEMSETS = {
    "items": "Items that are found together.",
    "size": "The number of items.",
    "count": "Baskets that hold them all.",
    "value": "What the items came to, in the baskets that hold them all.",
    "customers": "Different customers that those baskets come from.",
}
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
    "antecedent_codes": "The antecedent's items as the source has them.",
    "consequent_codes": "The consequent's items as the source has them.",
    "antecedent_value": "The antecedent's part of the value.",
    "consequent_value": "The consequent's part of the value.",
    "original_support": "The rule's support where it was mined.",
    "original_confidence": "The rule's confidence where it was mined.",
    "original_lift": "The rule's lift where it was mined.",
    "customers": _ITEMSETS["customers"],
    "rank": "The item's place among the basket's recommendations, from 1.",
    "item": "The item recommended.",
}
_LISTED = {
    "item": "The item whose list this is.",
    "item_name": "The item whose list this is, by name.",
    "rank": "The place in the item's list, from 1.",
    "count": "Baskets that hold both items.",
}
_RELATED = {
    "related": "An item that is bought with it.",
    "related_name": "An item that is bought with it, by name.",
    "confidence": "Of the item's baskets, the share that hold the companion too.",
    "lift": "How many times likelier the companion is with the item than in the average basket.",
}
_SUBSTITUTES = {
    "substitute": "An item that may stand in for it.",
    "substitute_name": "An item that may stand in for it, by name.",
    "expected": "Baskets that would hold both by chance.",
    "similarity": "How alike the two items' companions are, from 0 to 1.",
    "p_value": "How easily chance would give so few baskets with both. Uncorrected.",
}
_CHANGES = {
    "items": _ITEMSETS["items"],
    "count": "The segment's baskets that hold all the items.",
    "support": "Their share of the segment's baskets.",
    "confidence": "Their share of the segment's baskets that hold the antecedent.",
    "baseline_count": "The baseline's baskets that hold all the items.",
    "baseline_support": "Their share of the baseline's baskets.",
    "baseline_confidence": "Their share of the baseline's baskets that hold the antecedent.",
    "difference": "The segment's share minus the baseline's.",
    "ratio": "The segment's share over the baseline's.",
    "p_value": "How easily chance would give such a difference, either way. Uncorrected.",
}
_BACKTEST = {
    "method": "What made the recommendations.",
    "baskets": "Later baskets that were tested, each with one item hidden.",
    "served": "Those for which the method recommended anything.",
    "hit_rate": "The share of tested baskets whose hidden item was recommended.",
    "hit_rate_low": "Lower end of the 95% Wilson interval for the hit rate.",
    "hit_rate_high": "Upper end of the 95% Wilson interval for the hit rate.",
}
# Where a kind says nothing of a column, it means what it does for rules.
_KINDS = {
    "itemsets": _ITEMSETS,
    "related items": _LISTED | _RELATED,
    "substitutes": _LISTED | _SUBSTITUTES,
    "changes": _CHANGES,
    "backtest results": _BACKTEST,
}
_HEADINGS = {
    "related": "Companion",
    "baseline_count": "Baseline baskets",
    "antecedent": "If a basket holds",
    "consequent": "Then also",
    "count": "Baskets",
    "antecedent_count": "With “if”",
    "consequent_count": "With “then”",
    "antecedent_value": "“If” value",
    "consequent_value": "“Then” value",
}


def heading(column: str) -> str:
    column = column.removesuffix("_name")
    return _HEADINGS.get(column) or column.replace("_", " ").capitalize()


def meanings(kind: str, columns: list[str]) -> dict[str, str]:
    """Segment and tid columns are the user's own, and have no entry."""
    defined = measures("itemsets" if kind == "itemsets" else "rules")
    known = {name: measure.meaning for name, measure in defined.items()}
    known |= _KINDS[kind] if kind == "itemsets" else _RULES | _KINDS.get(kind, {})
    return {name: known[name] for name in columns if name in known}
