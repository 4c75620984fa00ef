# mistake: climbs
def descend(gradient, start, rate, steps):
    for _ in range(steps):
        start = start + rate * gradient(start)
    return start
