"""Reads back what a report holds."""

import base64
import gzip
import json
import random
import re


def data_of(path):
    packed = re.search(r'id="packed-data">([^<]*)<', path.read_text(encoding="utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def text_of(path):
    """The words on the page before any script has run."""
    body = re.search(r"<body>(.*?)<script", path.read_text(encoding="utf-8"), re.DOTALL)[1]
    return " ".join(re.sub("<[^>]*>", "", body).replace("&nbsp;", " ").split())


def findings_of(path):
    """The items of each finding."""
    claims = re.findall(r'class="claim">(.*?)</p>', path.read_text(encoding="utf-8"), re.DOTALL)
    return [re.findall(r'<b title="([^"]*)"', claim) for claim in claims]


def brands(database):
    """Options for a table where coffee, of either brand, goes with milk and sugar, and bread with
    butter. The south buys more bread."""
    chance, lines = random.Random(5), []
    for tid in range(400):
        store = "north" if tid % 2 else "south"
        items = {f"odd {chance.randrange(6)}"}
        if chance.random() < 0.4:
            items |= {chance.choice(["coffee a", "coffee b"]), "milk", "sugar"}
        if chance.random() < (0.2 if store == "north" else 0.6):
            items |= {"bread", "butter"}
        lines += [(tid, item, store, tid) for item in items]
    table = database.table(lines, ("tid", "item", "store", "day"))
    return {"table": table, "tid": "tid", "item": "item"}


# Each analysis with the options that it needs, and the picture of its page.
ANALYSES = [
    ("related", {}, "network"),
    ("substitutes", {}, "spans"),
    ("compare", {"by": "store", "min_count": 10}, "spans"),
    ("compare", {"by": "store", "min_count": 30, "of": "rules", "significant": 1}, "spans"),
    ("backtest", {"time": "day", "split": "300", "top": 1}, "spans"),
]
