"""`profile`: what the baskets are like, and which support to mine them at."""
