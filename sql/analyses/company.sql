-- Each item's most telling companions: those that it meets the most standard
-- deviations above chance. The weights of an item make a vector of length 1.
SELECT item, companion, excess / sqrt(sum(excess * excess) OVER (PARTITION BY item)) AS weight
FROM (
  SELECT
    pairs.*,
    row_number() OVER (PARTITION BY pairs.item ORDER BY excess DESC, items.item) AS place
  FROM (
    SELECT
      antecedent_id AS item,
      consequent_id AS companion,
      (count * baskets - antecedent_count * consequent_count)
        / sqrt(CAST(antecedent_count * consequent_count AS DOUBLE) * baskets) AS excess
    FROM :rules AS rules
    WHERE count * baskets > antecedent_count * consequent_count
  ) AS pairs
  JOIN :items AS items ON items.id = pairs.companion
) AS ranked
WHERE place <= :most
