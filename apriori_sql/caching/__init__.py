"""--cache: counts that outlast a run, so that the next counts only what is new."""
