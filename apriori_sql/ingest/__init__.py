"""Files and frames become a relation in DuckDB. Nothing here knows of mining or other engines."""
