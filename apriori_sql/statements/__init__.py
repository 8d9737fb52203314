"""Loads the files of sql/ and binds them. Pure: it never sees a connection."""
