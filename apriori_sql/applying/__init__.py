"""Applies saved rules to baskets: `recommend`, `evaluate` and `baskets`."""
