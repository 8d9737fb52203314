"""Textbook Apriori in SQL: a column for each item, and a k-way join to count."""

from itertools import count


def mine(database, min_count_of):
    def table(name, select):
        database.query(f"CREATE TEMP TABLE {name} AS {select}")
        database.analyze(name)
        return database.query(f"SELECT count(*) FROM {name}")[0][0]

    total = database.query("SELECT count(DISTINCT tid) FROM transactions")[0][0]
    frequent = f"HAVING count(*) >= {min_count_of(total)}"
    table("l1", f"SELECT item AS i1, count(*) AS n FROM transactions GROUP BY 1 {frequent}")
    table("t", "SELECT tid, item FROM transactions WHERE item IN (SELECT i1 FROM l1)")
    table(
        "l2",
        "SELECT a.item AS i1, b.item AS i2, count(*) AS n FROM t a "
        f"JOIN t b ON a.tid = b.tid AND a.item < b.item GROUP BY 1, 2 {frequent}",
    )
    for k in count(3):
        items = [f"a.i{i}" for i in range(1, k)] + [f"b.i{k - 1}"]
        same = " AND ".join(f"a.i{i} = b.i{i}" for i in range(1, k - 1))
        pruned = " AND ".join(
            f"EXISTS (SELECT 1 FROM l{k - 1} s WHERE {_equal(items, drop)})"
            for drop in range(k - 2)
        )
        named = ", ".join(f"{item} AS i{i}" for i, item in enumerate(items, 1))
        table(
            f"c{k}",
            f"SELECT {named} FROM l{k - 1} a JOIN l{k - 1} b "
            f"ON {same} AND a.i{k - 1} < b.i{k - 1} WHERE {pruned}",
        )
        joins = " ".join(
            f"JOIN t t{i} ON t{i}.item = c.i{i}" + f" AND t{i}.tid = t1.tid" * (i > 1)
            for i in range(1, k + 1)
        )
        columns = ", ".join(f"c.i{i}" for i in range(1, k + 1))
        counted = f"SELECT {columns}, count(*) AS n FROM c{k} c {joins} GROUP BY {columns}"
        if not table(f"l{k}", f"{counted} {frequent}"):
            break
    rules = []
    for size in range(2, k):
        items = [f"l.i{i}" for i in range(1, size + 1)]
        for drop, item in enumerate(items):
            rules.append(
                f"SELECT ARRAY[{', '.join(items[:drop] + items[drop + 1 :])}] AS antecedent, "
                f"{item} AS consequent, l.n AS count, 1.0 * l.n / s.n AS confidence, "
                f"1.0 * l.n / s.n * {total} / c.n AS lift FROM l{size} l "
                f"JOIN l{size - 1} s ON {_equal(items, drop)} JOIN l1 c ON c.i1 = {item} "
                "WHERE 2 * l.n >= s.n"
            )
    database.query(f"CREATE TABLE result AS {' UNION ALL '.join(rules)}")


def _equal(items, drop):
    """Matches the row of `s` that has all the items but one."""
    rest = items[:drop] + items[drop + 1 :]
    return " AND ".join(f"s.i{i} = {item}" for i, item in enumerate(rest, 1))
