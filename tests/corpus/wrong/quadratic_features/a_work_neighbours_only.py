# origin: blind
# subtle: yes
# mistake: some-pairs-missing
"""Crosses each column only with the next, which is right for at most two columns."""

import math


def quadratic_features(X):
    features = []
    for x in X:
        row = [1.0]
        for i in range(len(x)):
            row.append(math.sqrt(2) * x[i])
            row.append(x[i] ** 2)
            if i + 1 < len(x):
                row.append(math.sqrt(2) * x[i] * x[i + 1])
        features.append(row)
    return features
