"""From baskets to frequent itemsets. `levels.py` is the place to start."""
