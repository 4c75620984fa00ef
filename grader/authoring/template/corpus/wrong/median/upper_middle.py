# mistake: one-of-two-middles
def median(values):
    return sorted(values)[len(values) // 2]
