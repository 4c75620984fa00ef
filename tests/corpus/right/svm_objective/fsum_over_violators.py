# origin: blind
"""Adds up only the violators with math.fsum."""

import math


def svm_objective(w, b, X, y, C):
    margins = y * (X @ w + b)
    return math.fsum([v * v / 2 for v in w] + [C * (1 - m) for m in margins if m < 1])
