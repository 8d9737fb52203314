bit_or(CAST(B'1' AS BIT(:width)) >> CAST(position & :last_bit AS INTEGER))
