x=(a b)
