SELECT item AS id, sum(side) AS gain FROM :positions AS positions GROUP BY item
