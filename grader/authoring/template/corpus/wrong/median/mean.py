# mistake: mean-for-median
def median(values):
    return sum(values) / len(values)
