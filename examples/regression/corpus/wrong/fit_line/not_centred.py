# mistake: not-centred
def fit_line(x, y):
    slope = sum(x * y) / sum(x * x)
    return slope, y.mean() - slope * x.mean()
