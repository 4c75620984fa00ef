# origin: holdout
"""Adds all the terms in one fsum."""

import math


def svm_objective(w, b, X, y, C):
    return math.fsum(
        [v * v / 2 for v in w] + [C * (1 - min(1, t * (x @ w + b))) for x, t in zip(X, y)]
    )
