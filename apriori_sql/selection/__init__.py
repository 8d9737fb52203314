"""From the lattice to the rows that were asked for: kinds, rules, measures and ranking."""
