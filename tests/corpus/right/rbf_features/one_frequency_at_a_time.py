# origin: blind
"""Draws from a private random.Random seeded by rng; returns nested lists."""

import math
import random

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    source = random.Random(int(rng.integers(2**62)))
    columns = []
    for _ in range(n_features // 2):
        angle = X @ [source.gauss(0, math.sqrt(2 * gamma)) for _ in range(X.shape[1])]
        columns += [np.sin(angle), np.cos(angle)]
    return (np.array(columns).T * math.sqrt(2 / n_features)).tolist()
