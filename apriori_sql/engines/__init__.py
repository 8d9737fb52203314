"""Connect, materialise, drop and cancel. Engines know no Apriori."""
