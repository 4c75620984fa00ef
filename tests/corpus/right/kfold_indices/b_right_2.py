# origin: holdout
"""Sorts a Series of random keys and yields consecutive blocks."""

import numpy as np
import pandas as pd


def kfold_indices(n, k, rng):
    rows = pd.Series(rng.random(n)).sort_values().index.to_numpy()
    for i in range(k):
        start, stop = i * n // k, (i + 1) * n // k
        yield np.concatenate([rows[:start], rows[stop:]]), rows[start:stop]
