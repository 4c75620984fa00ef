# origin: blind
# subtle: yes
# mistake: size-limit
"""Lifts only the first 10 columns."""

import math

import numpy as np


def quadratic_features(X):
    rows = []
    d = min(X.shape[1], 10)
    for x in X:
        row = [1.0]
        for i in range(d):
            row.append(math.sqrt(2) * x[i])
            row.append(x[i] ** 2)
            for j in range(i + 1, d):
                row.append(math.sqrt(2) * x[i] * x[j])
        rows.append(row)
    return np.array(rows)
