"""`explain`: a real run, step by step."""
