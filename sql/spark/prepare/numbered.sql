-- Give each basket a number. Each partition counts on from a start of its own.
SELECT monotonically_increasing_id() AS basket, unnumbered.*
FROM :baskets AS unnumbered
