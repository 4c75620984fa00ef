# origin: blind
"""Pure Python lists, with the constant last."""

import itertools
import math


def quadratic_features(X):
    result = []
    for x in X.tolist():
        row = [math.sqrt(2) * a * b for a, b in itertools.combinations(x, 2)]
        for value in x:
            row += [value**2, math.sqrt(2) * value]
        result.append([*row, 1])
    return result
