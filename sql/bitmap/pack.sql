bitstring_agg(CAST(position & :last_bit AS INTEGER), 0, :last_bit)
