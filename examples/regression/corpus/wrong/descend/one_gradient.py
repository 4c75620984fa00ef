# mistake: stale-gradient
def descend(gradient, start, rate, steps):
    return start - steps * rate * gradient(start)
