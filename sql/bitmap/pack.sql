-- An expression: the positions of a group as one block of bits.
bitstring_agg(CAST(position & :last_bit AS INTEGER), 0, :last_bit)
