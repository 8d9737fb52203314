-- Where the window lies. It ends at the latest line, not at today.
SELECT :start AS after, max(time) AS latest, count(*) - count(time) AS untimed
FROM :lines AS lines
