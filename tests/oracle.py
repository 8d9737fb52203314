"""Frequent itemsets and rules by brute force, straight from the definitions."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb


def subsets(items, proper=False):
    items = sorted(items)
    for size in range(1, len(items) + (not proper)):
        yield from map(frozenset, combinations(items, size))


def itemsets(baskets, min_count):
    counts = Counter(subset for basket in baskets for subset in subsets(set(basket)))
    return {items: count for items, count in counts.items() if count >= min_count}


def of_kind(frequent, total, kind):
    def keeps(items, count):
        above = [n for other, n in frequent.items() if other > items]
        below = [total, *(frequent[other] for other in subsets(items, proper=True))]
        return {
            "closed": count not in above,
            "maximal": not above,
            "generators": count not in below,
        }[kind]

    if kind == "all":
        return frequent
    return {items: count for items, count in frequent.items() if keeps(items, count)}


def rules(frequent, min_confidence=0):
    """{(antecedent, consequent): (count, antecedent count, consequent count)}"""
    return {
        (left, items - left): (count, frequent[left], frequent[items - left])
        for items, count in frequent.items()
        for left in subsets(items, proper=True)
        if Fraction(count, frequent[left]) >= Fraction(min_confidence)
    }


def best_general(frequent, antecedent, consequent):
    smaller = subsets(antecedent, proper=True)
    return max((Fraction(frequent[s | consequent], frequent[s]) for s in smaller), default=0)


def fisher(both, left, right, total):
    tail = range(both, min(left, right) + 1)
    ways = sum(comb(left, k) * comb(total - left, right - k) for k in tail)
    return Fraction(ways, comb(total, right))


def random_baskets(rng, count, items):
    """Baskets with skewed, correlated items, so that every kind of itemset occurs."""
    chance = {
        item: rng.choice([0.1, 0.3, 0.5, 0.8, 0.8, 1.0 * (rng.random() < 0.4)]) for item in items
    }
    leads, follows = rng.sample(list(items), 2)
    baskets = [{item for item in items if rng.random() < chance[item]} for _ in range(count)]
    return [basket | {follows} if leads in basket else basket for basket in baskets]
