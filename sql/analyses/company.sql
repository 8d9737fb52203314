-- Each item's most telling companions: those that it meets the most standard
-- deviations above chance. A best seller, which meets everything, counts only for
-- the items closest to it. The weights of an item make a vector of length 1.
SELECT item, companion, excess / sqrt(sum(excess * excess) OVER (PARTITION BY item)) AS weight
FROM (
  SELECT
    pairs.*,
    row_number() OVER (PARTITION BY pairs.item ORDER BY excess DESC, companions.item) AS place,
    row_number() OVER (PARTITION BY companion ORDER BY excess DESC, items.item) AS place_back
  FROM (
    SELECT
      antecedent_id AS item,
      consequent_id AS companion,
      (count * baskets - antecedent_count * consequent_count)
        / sqrt(CAST(antecedent_count * consequent_count AS DOUBLE) * baskets) AS excess
    FROM :rules AS rules
    WHERE count * baskets > antecedent_count * consequent_count
  ) AS pairs
  JOIN :items AS items ON items.id = pairs.item
  JOIN :items AS companions ON companions.id = pairs.companion
) AS ranked
WHERE place <= :most AND place_back <= :most_back
