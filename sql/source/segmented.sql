-- Each line with the id of its segment.
SELECT lines.*, segments.id AS segment
FROM :lines AS lines
JOIN :segments AS segments ON :same_segment
