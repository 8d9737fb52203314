bit_or(CAST(B'1' AS BIT(:width)) >> CAST(position % :width AS INTEGER))
