-- One-sided Fisher exact test: the chance of at least `count` baskets with both
-- sides, were the sides independent. Computed in logarithms, once per distinct table.
WITH contingency AS (
  SELECT
    row_number() OVER (ORDER BY count, antecedent_count, consequent_count, baskets) AS id,
    count, antecedent_count, consequent_count, baskets,
    count * baskets > antecedent_count * consequent_count AS positive,
    antecedent_count - count AS only_antecedent,
    consequent_count - count AS only_consequent,
    baskets - antecedent_count - consequent_count + count AS neither
  FROM :rules AS rules
  GROUP BY count, antecedent_count, consequent_count, baskets
),
-- Sum the tail that falls away from the mean: the upper one, or else the lower
-- one to subtract from 1. Each term moves a basket from x and y to w and z.
cells AS (
  SELECT
    id,
    CAST(CASE WHEN positive THEN count ELSE only_antecedent + 1 END AS DOUBLE) AS w,
    CAST(CASE WHEN positive THEN only_antecedent ELSE count - 1 END AS DOUBLE) AS x,
    CAST(CASE WHEN positive THEN only_consequent ELSE neither - 1 END AS DOUBLE) AS y,
    CAST(CASE WHEN positive THEN neither ELSE only_consequent + 1 END AS DOUBLE) AS z
  FROM contingency
  WHERE positive OR neither > 0
),
factorials AS (
  SELECT
    id,
    CASE WHEN part <= 4 THEN 1 ELSE -1 END AS sign,
    CASE part
      WHEN 1 THEN w + x WHEN 2 THEN y + z WHEN 3 THEN w + y WHEN 4 THEN x + z
      WHEN 5 THEN w WHEN 6 THEN x WHEN 7 THEN y WHEN 8 THEN z ELSE w + x + y + z
    END + 8 AS m
  FROM cells
  CROSS JOIN (VALUES (1), (2), (3), (4), (5), (6), (7), (8), (9)) AS parts (part)
),
-- ln((m - 8)!) by Stirling's series, which is good to 11 digits from 8 up.
first_term AS (
  SELECT
    id,
    sum(sign * (
      (m + 0.5) * ln(m) - m + ln(2 * pi()) / 2
      + (1 - (1 - (2 - 1.5 / (m * m)) / (7 * m * m)) / (30 * m * m)) / (12 * m)
      - ln(m * (m - 1) * (m - 2) * (m - 3) * (m - 4) * (m - 5) * (m - 6) * (m - 7))
    )) AS ln_term
  FROM factorials
  GROUP BY id
),
-- Terms past nine standard deviations, or below e^-36 of the first, add nothing.
steps AS (
  SELECT
    id, w, x, y, z,
    unnest(generate_series(1, CAST(least(
      x, y,
      20 + 9 / sqrt(1 / w + 1 / x + 1 / y + 1 / z),
      1 + 36 / ln((w + 1) * (z + 1) / (x * y))
    ) AS INTEGER))) AS step
  FROM cells
  WHERE x > 0 AND y > 0
),
later_terms AS (
  SELECT id, sum(exp(greatest(ln_ratio, -700))) AS ratio
  FROM (
    SELECT
      id,
      sum(ln((x - step + 1) * (y - step + 1) / ((w + step) * (z + step))))
        OVER (PARTITION BY id ORDER BY step) AS ln_ratio
    FROM steps
  ) AS terms
  GROUP BY id
),
tails AS (
  SELECT first_term.id, ln_term + ln(1 + coalesce(ratio, 0)) AS ln_tail
  FROM first_term
  LEFT JOIN later_terms ON later_terms.id = first_term.id
),
tested AS (
  SELECT
    count, antecedent_count, consequent_count, baskets, positive,
    CASE WHEN ln_tail > -708 THEN exp(ln_tail) ELSE 0 END AS tail
  FROM contingency
  LEFT JOIN tails ON tails.id = contingency.id
)
SELECT rules.*, CASE WHEN positive THEN tail ELSE 1 - tail END AS fisher_p
FROM :rules AS rules
JOIN tested
  ON tested.count = rules.count
  AND tested.antecedent_count = rules.antecedent_count
  AND tested.consequent_count = rules.consequent_count
  AND tested.baskets = rules.baskets
