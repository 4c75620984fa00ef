def fit_line(x, y):
    n = len(x)
    slope = (n * sum(x * y) - sum(x) * sum(y)) / (n * sum(x * x) - sum(x) ** 2)
    return [slope, (sum(y) - slope * sum(x)) / n]
