"""A model for dbt, which renders it with Jinja, comments and all."""

import jinja2
import pytest

import apriori_sql

SOURCES = [{"table": "{{ ref('lines') }}"}, {"query": "select * from {{ ref('lines') }}"}]


def rendered(model):
    return jinja2.Template(model).render(ref=lambda name: f'"{name}"')


@pytest.mark.parametrize("source", SOURCES, ids=["table", "query"])
@pytest.mark.slow
def test_a_model_reads_the_tables_that_dbt_names(db, source):
    db.create("lines", ("tid", "item"), ("BIGINT", "TEXT"), [(1, "a"), (1, "b"), (2, "a")])
    db.create("names", ("item", "name"), ("TEXT", "TEXT"), [("a", "apple")])
    db.create("tree", ("child", "parent"), ("TEXT", "TEXT"), [("a", "fruit")])
    lookups = {"labels": "{{ ref('names') }}", "taxonomy": "{{ ref('tree') }}"}
    model = apriori_sql.sql(
        db.name, single_statement=True, rules=False, min_count=2, max_length=2, **source, **lookups
    )
    assert sorted(items for items, *_ in db.query(rendered(model))) == [["apple"], ["fruit"]]


def test_a_model_renders_wherever_its_opening_comment_wraps():
    for padding in range(20, 70, 6):
        query = f"select * /*{'.' * padding}*/ from {{{{ ref('lines') }}}}"
        model = apriori_sql.sql(single_statement=True, query=query, min_count=2, max_length=1)
        assert 'from "lines"' in rendered(model)
