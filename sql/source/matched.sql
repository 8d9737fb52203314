-- Any item that the taxonomy knows.
SELECT item FROM :lines AS lines WHERE item IN (SELECT child FROM :taxonomy AS taxonomy) LIMIT 1
