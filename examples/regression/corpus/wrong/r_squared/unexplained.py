# mistake: unexplained-share
def r_squared(x, y):
    slope = ((x - x.mean()) * y).mean() / x.var()
    return (y - slope * x).var() / y.var()
