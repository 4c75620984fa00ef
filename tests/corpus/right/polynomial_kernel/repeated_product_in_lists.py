# origin: blind
"""Returns nested lists built by repeated multiplication."""

import math


def polynomial_kernel(X, Z, degree):
    return [
        [math.prod([1 + sum(a * b for a, b in zip(x, z))] * degree) for z in Z.tolist()]
        for x in X.tolist()
    ]
