bitstring_agg(CAST(position % :width AS INTEGER), 0, :width - 1)
