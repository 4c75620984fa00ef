# mistake: x-on-y
def fit_line(x, y):
    slope = ((x - x.mean()) * y).mean() / y.var()
    return slope, x.mean() - slope * y.mean()
