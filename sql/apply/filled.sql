-- The advice, and the best sellers after it, which have no rule behind them.
SELECT :key, rank, :items, antecedent, [[:labelled antecedent_codes,]] confidence, lift, merit
FROM :advice AS advice
UNION ALL
SELECT :key, rank, :items, NULL, [[:labelled NULL,]] NULL, NULL, NULL
FROM :fill AS fill
