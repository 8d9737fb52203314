"""Connect, materialise, drop and cancel. Engines know no Apriori.

An engine is a package with a `DIALECT` and a function `connect`, and a line in `registry.py`.
"""
