bit_or(set_bit(CAST(B'0' AS BIT(:width)), CAST(position & :last_bit AS INTEGER), 1))
