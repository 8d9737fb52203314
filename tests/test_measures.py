"""Measures and significance, against their textbook formulas in exact arithmetic."""

import math
import random
from fractions import Fraction

import oracle
import pytest

import apriori_sql
from apriori_sql.statements.measures import measures

Z = 1.959963984540054


def ratio(top, bottom, undefined):
    return top / bottom if bottom else math.inf if top else undefined


def formulas(both, left, right, total, general):
    ab, a, b = (Fraction(count, total) for count in (both, left, right))
    only_a, only_b, neither = a - ab, b - ab, 1 - a - b + ab
    confidence, lift, leverage = ab / a, ab / (a * b), ab - a * b
    phi = ratio(leverage, math.sqrt(a * b * (1 - a) * (1 - b)), 0)
    chance = a * b + (1 - a) * (1 - b)
    middle = (confidence + Z * Z / (2 * left)) / (1 + Z * Z / left)
    reach = (
        Z
        * math.sqrt(confidence * (1 - confidence) / left + (Z / left / 2) ** 2)
        / (1 + Z * Z / left)
    )
    slopes = [(ab, 1 / ab - 1 / a - 1 / b), (only_a, -1 / a), (only_b, -1 / b)]
    spread = math.exp(Z * math.sqrt((sum(p * slope**2 for p, slope in slopes) - 1) / total))
    return {
        "support": ab,
        "confidence": confidence,
        "lift": lift,
        "leverage": leverage,
        "conviction": ratio(1 - b, 1 - confidence, math.inf),
        "jaccard": ab / (1 - neither),
        "kulczynski": (confidence + ab / b) / 2,
        "cosine": ab / math.sqrt(a * b),
        "phi": phi,
        "certainty": ratio(confidence - b, 1 - b, 0),
        "odds_ratio": ratio(ab * neither, only_a * only_b, 1),
        "imbalance": abs(a - b) / (1 - neither),
        "zhangs_metric": ratio(leverage, max(ab * (1 - a), a * only_b), 0),
        "chi_squared": total * phi**2,
        "p_value": oracle.fisher(both, left, right, total),
        "relative_risk": ratio(confidence * (1 - a), only_b, 1),
        "yules_q": ratio(ab * neither - only_a * only_b, ab * neither + only_a * only_b, 0),
        "kappa": ratio(ab + neither - chance, 1 - chance, 0),
        "added_value": confidence - b,
        "improvement": confidence - max(general, b),
        "confidence_low": middle - reach,
        "confidence_high": middle + reach,
        "lift_low": lift / spread,
        "lift_high": lift * spread,
    }


def check_rule_measures(db, seed):
    rng = random.Random(seed)
    baskets = [{"u", "v", *basket} for basket in oracle.random_baskets(rng, 12 + 90 * seed, "abcd")]
    frequent = oracle.itemsets(baskets, 1)
    with db.mine(baskets, min_count=1) as result:
        rules = list(result.rules(min_confidence=0, measure="all"))
    assert len(rules) == len(oracle.rules(frequent))
    for rule in rules:
        left, right = frozenset(rule["antecedent"]), frozenset(rule["consequent"])
        sizes = frequent[left | right], frequent[left], frequent[right], len(baskets)
        expected = formulas(*sizes, oracle.best_general(frequent, left, right))
        assert expected.keys() == measures("rules").keys()
        for name, value in expected.items():
            slack = 0 if name == "p_value" else 1e-7
            assert rule[name] == pytest.approx(float(value), rel=1e-8, abs=slack), (rule, name)


@pytest.mark.parametrize("seed", range(3))
def test_every_rule_measure(db, seed):
    check_rule_measures(db, seed)


def test_itemset_measures(db):
    with db.mine(["ab", "ab", "a", "a", "b", "a"], min_count=2) as result:
        (pair,) = result.itemsets(min_length=2, measure="all")
    assert (pair["all_confidence"], pair["cross_support_ratio"]) == (2 / 5, 3 / 5)


@pytest.mark.parametrize(
    ("both", "left", "right", "total"),
    [
        (400, 2000, 1500, 2_000_000),
        (120, 2000, 1500, 2_000_000),
        (3, 2000, 1500, 2_000_000),
        (280, 1000, 900, 3000),
        (340, 1000, 900, 3000),
    ],
)
def test_p_values_for_many_baskets(duck, both, left, right, total):
    duck.query(
        f"CREATE TABLE t AS SELECT range AS tid, unnest([CASE WHEN range < {left} THEN 'a' END, "
        f"CASE WHEN range - {left - both} BETWEEN 0 AND {right - 1} THEN 'b' END]) AS item "
        f"FROM range({total})"
    )
    with apriori_sql.mine(duck.connection, min_count=1) as result:
        rule = result.rules(min_confidence=0, measure="p_value").head(1)[0]
    expected = float(oracle.fisher(both, left, right, total))
    assert rule["p_value"] == pytest.approx(expected, rel=1e-6, abs=0)


@pytest.mark.parametrize("correction", ["holm", "bonferroni", "bh"])
@pytest.mark.slow
def test_independent_items_give_nothing_significant(db, correction):
    rng = random.Random(1)
    baskets = [[item for item in range(25) if rng.random() < 0.25] for _ in range(1500)]
    with db.mine(baskets, min_count=10, min_confidence=0.3, significant=0.05) as result:
        assert len(result.rules(correction="none")) > 100
        assert len(result.rules(correction=correction)) == 0


def test_filter_sort_and_top(db):
    baskets = oracle.random_baskets(random.Random(4), 90, "abcdef")
    with db.mine(baskets, min_count=4, min_confidence=0.2) as result:
        every = list(result.rules(measure="all"))

        def best(key):
            ranked = sorted(every, key=lambda r: (key(r), r["antecedent"], r["consequent"]))
            return [(rule["antecedent"], rule["consequent"]) for rule in ranked]

        def found(**options):
            return [(rule["antecedent"], rule["consequent"]) for rule in result.rules(**options)]

        assert found() == best(lambda rule: -rule["lift"])
        assert found(sort="Jaccard", top=7) == best(lambda rule: -rule["jaccard"])[:7]
        assert found(sort="p_value") == best(lambda rule: rule["p_value"])
        firsts = {}
        for left, right in found():
            firsts.setdefault(tuple(left), (left, right))
        assert found(top_per_antecedent=1) == list(firsts.values())
        every = [rule for rule in every if rule["phi"] > 0.01 and rule["count"] % 2]
        assert every and found(filter="phi > 0.01 AND count % 2 = 1 -- odd") == best(
            lambda r: -r["lift"]
        )
        assert "phi" not in result.rules(filter="phi > 0").columns


def test_mlxtend_form(db):
    with db.mine(["ab", "ab", "a", "c"], min_count=2) as result:
        itemsets = result.itemsets().to_pandas(mlxtend=True)
        rule = result.rules().to_pandas(mlxtend=True).iloc[0]
    assert itemsets.iloc[1, :2].to_dict() == {"support": 0.5, "itemsets": frozenset("ab")}
    assert rule.iloc[:4].to_dict() == {
        "antecedents": frozenset("a"),
        "consequents": frozenset("b"),
        "antecedent support": 0.75,
        "consequent support": 0.5,
    }
