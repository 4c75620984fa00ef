# origin: informed
# subtle: no
# mistake: distance-not-squared
"""Doubles the distance in place of squaring it."""

import math


def rbf_kernel(X, Z, gamma):
    return [[math.exp(-gamma * math.dist(x, z) * 2) for z in Z] for x in X]
