-- An expression: the positions of a group as one block of bits.
bit_or(set_bit(CAST(B'0' AS BIT(:width)), CAST(position & :last_bit AS INTEGER), 1))
