-- The rows of --query, which sees a file or a frame as `source`.
WITH source AS (SELECT * FROM :rows AS given)
SELECT * FROM :query AS queried
