-- The rows with each label replaced by the codes that it stands for.
SELECT :columns, :code AS item
FROM :rows AS given
LEFT JOIN :meanings AS meanings ON meanings.name = given.item
