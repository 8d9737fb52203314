-- The rules with an antecedent of this size, and those that generalize a longer one.
SELECT itemset, antecedent_id FROM :rules AS rules WHERE antecedent_size = :size
[[UNION SELECT general_itemset, general_antecedent FROM :above AS above]]
