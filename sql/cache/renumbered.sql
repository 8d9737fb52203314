-- What is known of the frequent pairs, under the ids that level 2 gave them.
SELECT level.id, :columns
FROM :level AS level
JOIN :pairs AS pairs ON pairs.parent = level.parent AND pairs.last = level.last
[[JOIN :words AS words ON words.id = pairs.id]]
