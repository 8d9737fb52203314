SELECT * FROM :level AS level WHERE id IN (SELECT parent FROM :candidates AS c)
