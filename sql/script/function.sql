CREATE OR REPLACE MACRO :name(min_support[[:rules , min_confidence]]) AS TABLE
:result
