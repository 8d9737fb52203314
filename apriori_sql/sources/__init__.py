"""A table, query, file or frame becomes the one normalized (tid, item) relation."""
