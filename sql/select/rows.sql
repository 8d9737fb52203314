SELECT :columns
FROM :rows AS result
[[WHERE :condition]]
[[ORDER BY :order]]
[[LIMIT :limit]]
