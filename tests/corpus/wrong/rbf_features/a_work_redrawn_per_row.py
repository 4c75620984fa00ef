# origin: blind
# subtle: no
# mistake: depends-on-other-rows
"""Draws new directions for every row, so the rows share no map."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    rows = []
    for x in X:
        omega = rng.normal(0, np.sqrt(2 * gamma), (n_features, len(x)))
        phase = rng.uniform(0, 2 * np.pi, n_features)
        rows.append(np.sqrt(2 / n_features) * np.cos(omega @ x + phase))
    return np.array(rows)
