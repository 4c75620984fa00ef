def descend(gradient, start, rate, steps):
    if steps == 0:
        return start
    return descend(gradient, start - rate * gradient(start), rate, steps - 1)
