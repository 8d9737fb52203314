"""Rows as a terminal table, a file, a data frame or a report."""
