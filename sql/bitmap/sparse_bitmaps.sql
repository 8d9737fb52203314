-- The bitmaps of the frequent pairs.
SELECT sets.id, pair_bits.block, pair_bits.bits
FROM :bits AS pair_bits
JOIN :sets AS sets ON sets.parent = pair_bits.parent AND sets.last = pair_bits.last
