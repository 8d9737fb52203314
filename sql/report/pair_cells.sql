-- A pair is two cells, one each way round.
SELECT a.place, a.segment, a.item AS y, b.item AS x
FROM :members AS a
JOIN :members AS b ON b.place = a.place AND b.item <> a.item
WHERE a.size = 2
