def r_squared(x, y):
    return ((x - x.mean()) * y).mean() ** 2 / (x.var() * y.var())
