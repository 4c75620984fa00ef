# origin: blind
"""Pure Python with math.dist; returns nested lists."""

import math


def rbf_kernel(X, Z, gamma):
    others, rate = [tuple(z) for z in Z.tolist()], -float(gamma)
    return [[math.exp(rate * math.dist(x, z) ** 2) for z in others] for x in map(tuple, X.tolist())]
