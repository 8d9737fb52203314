-- Written by --time day --min-support 25% --cache counts.
CREATE TABLE counts (
  apriori_sql_cache VARCHAR,
  size INTEGER,
  id INTEGER,
  subset INTEGER,
  dropped INTEGER,
  count BIGINT,
  min_count BIGINT,
  item VARCHAR
);
INSERT INTO counts VALUES
  ('{"format": 1, "shape": "tid_1 BIGINT, item VARCHAR, time INTEGER", "depth": null, "first": "1", "cutoff": "10", "lines": [39, 282037387596546845149], "checksum": [13, 134633842341540546922]}', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (NULL, 0, 1, NULL, NULL, 18, 4, NULL),
  (NULL, 1, 2, 1, 2, 13, NULL, 'a'),
  (NULL, 1, 3, 1, 3, 13, NULL, 'b'),
  (NULL, 1, 4, 1, 4, 10, NULL, 'c'),
  (NULL, 2, 5, 2, 4, 8, NULL, NULL),
  (NULL, 2, 5, 4, 2, 8, NULL, NULL),
  (NULL, 2, 6, 3, 4, 8, NULL, NULL),
  (NULL, 2, 6, 4, 3, 8, NULL, NULL),
  (NULL, 2, 7, 2, 3, 10, NULL, NULL),
  (NULL, 2, 7, 3, 2, 10, NULL, NULL),
  (NULL, 3, 8, 5, 3, 6, NULL, NULL),
  (NULL, 3, 8, 6, 2, 6, NULL, NULL),
  (NULL, 3, 8, 7, 4, 6, NULL, NULL);
