# origin: blind
"""Lists the constant, linear, square and cross terms of each row; returns nested lists."""

import math


def quadratic_features(X):
    features = []
    for x in X:
        row = [1.0]
        for i in range(len(x)):
            row.append(math.sqrt(2) * x[i])
            row.append(x[i] ** 2)
            for j in range(i + 1, len(x)):
                row.append(math.sqrt(2) * x[i] * x[j])
        features.append(row)
    return features
