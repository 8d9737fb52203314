"""The other miners, each from the (tid, item) table to an Arrow table.

They compare thresholds in floating point, so each is given a threshold just below the true one.
"""

import gc
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

CONFIDENCE = 0.5 - 1e-9


def _baskets(database):
    """Python lists, made from one flat list: several times faster than fetching them."""
    lists = database.baskets()
    items = lists.values.to_numpy(zero_copy_only=False).tolist()
    return [items[start:end] for start, end in pairwise(lists.offsets.to_numpy().tolist())]


def _matrix(database, min_count_of):
    """The (basket, item code) pairs of the items that may be frequent, and the codes' items."""
    lists = database.baskets()
    encoded = lists.values.dictionary_encode()
    basket, code = pc.list_parent_indices(lists).to_numpy(), encoded.indices.to_numpy()
    min_count = min_count_of(len(lists))
    kept = np.bincount(code) >= min_count
    rows = kept[code]
    code = (np.cumsum(kept) - 1)[code[rows]]
    items = encoded.dictionary.filter(kept)
    return basket[rows], code, items, len(lists), (min_count - 0.5) / len(lists)


def _sparse(basket, code, total, width):
    from scipy.sparse import csr_matrix

    return csr_matrix((np.ones(len(code), bool), (basket, code)), shape=(total, width))


def _decoded(sets, items):
    codes = pa.array([[int(code) for code in codes] for codes in sets], pa.list_(pa.int32()))
    return pa.ListArray.from_arrays(codes.offsets, items.take(codes.values))


def _from_frame(frame, items, total, job):
    if job == "rules":
        frame = frame[frame["consequents"].map(len) == 1]
    sets = ["antecedents", "consequents"] if job == "rules" else ["itemsets"]
    measures = ["support", "confidence", "lift"] if job == "rules" else ["support"]
    return pa.table(
        {name: _decoded(frame[name], items) for name in sets}
        | {name: frame[name].to_numpy() for name in measures}
        | {"count": np.rint(frame["support"].to_numpy() * total).astype("int64")}
    )


def pyfim(algorithm):
    import fim

    def mine(database, min_count_of, job, kind="all"):
        gc.disable()
        baskets = _baskets(database)
        item = pa.scalar(next(basket for basket in baskets if basket)[0]).type
        miner, support = getattr(fim, algorithm), -min_count_of(len(baskets))
        if job == "rules":
            found = miner(baskets, "r", support, 100 * CONFIDENCE, zmin=2, report="ascl", mode="o")
            fields = [("consequent", item), ("antecedent", pa.list_(item)), ("count", pa.int64())]
            fields += [(name, pa.float64()) for name in ("support", "confidence", "lift")]
        else:
            found = miner(baskets, {"all": "s"}.get(kind, kind[0]), support, report="as")
            fields = [("items", pa.list_(item)), ("count", pa.int64()), ("support", pa.float64())]
        return pa.Table.from_struct_array(pa.array(found, pa.struct(fields)))

    return mine


def rusket():
    import rusket
    import scipy.sparse  # noqa: F401

    def mine(database, min_count_of, job):
        gc.disable()
        basket, code, items, total, support = _matrix(database, min_count_of)
        frame = rusket.fpgrowth(_sparse(basket, code, total, len(items)), support)
        if job == "rules":
            frame = rusket.association_rules(
                frame,
                total,
                min_threshold=CONFIDENCE,
                return_metrics=["support", "confidence", "lift"],
            )
        return _from_frame(frame, items, total, job)

    return mine


def mlxtend():
    import pandas as pd
    from mlxtend.frequent_patterns import association_rules, fpgrowth

    def mine(database, min_count_of, job):
        gc.disable()
        basket, code, items, total, support = _matrix(database, min_count_of)
        onehot = pd.DataFrame(_sparse(basket, code, total, len(items)).toarray(), copy=False)
        frame = fpgrowth(onehot, support)
        if job == "rules":
            frame = association_rules(
                frame,
                total,
                min_threshold=CONFIDENCE,
                return_metrics=["support", "confidence", "lift"],
            )
        return _from_frame(frame, items, total, job)

    return mine


def efficient_apriori():
    from efficient_apriori import apriori

    def mine(database, min_count_of, job):
        gc.disable()
        baskets = _baskets(database)
        support = (min_count_of(len(baskets)) - 0.5) / len(baskets)
        _, rules = apriori(baskets, support, CONFIDENCE, max_length=64)
        return pa.Table.from_pylist(
            [
                {
                    "antecedent": rule.lhs,
                    "consequent": rule.rhs,
                    "count": rule.count_full,
                    "confidence": rule.confidence,
                    "lift": rule.lift,
                }
                for rule in rules
                if len(rule.rhs) == 1
            ]
        )

    return mine
