-- Give each basket a number.
SELECT row_number() OVER () AS basket, unnumbered.*
FROM :baskets AS unnumbered
