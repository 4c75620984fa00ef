# origin: blind
"""Draws one direction and one phase per column, and returns a DataFrame."""

import math

import numpy as np
import pandas as pd


def rbf_features(X, gamma, n_features, rng):
    columns = {}
    for j in range(n_features):
        omega = rng.normal(0, math.sqrt(2 * gamma), X.shape[1])
        phase = rng.uniform(0, 2 * math.pi)
        columns[j] = math.sqrt(2 / n_features) * np.cos(X @ omega + phase)
    return pd.DataFrame(columns)
