-- Without its item, a single item is the empty set.
SELECT id, last AS dropped, parent AS subset, parent_count AS count FROM :level AS level
