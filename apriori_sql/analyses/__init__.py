"""Business questions, answered from mined sets: `related`, `substitutes`, `compare`, `backtest`."""
