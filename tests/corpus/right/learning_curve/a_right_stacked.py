# origin: blind
"""Logs each fit in a table, pivots by position and returns one array of shape (2, sizes,
splits)."""

import copy

import numpy as np
import pandas as pd


def learning_curve(model, X, y, splits, sizes):
    records = []
    for j, (train, validation) in enumerate(splits):
        for i, size in enumerate(sizes):
            rows = train[:size]
            fitted = copy.deepcopy(model).fit(X[rows], y[rows])
            seen = fitted.score(X[rows], y[rows])
            records.append((i, j, seen, fitted.score(X[validation], y[validation])))
    table = pd.DataFrame(records, columns=["size", "split", "seen", "held"])
    wide = table.pivot(index="size", columns="split")
    return np.stack([wide["seen"].to_numpy(), wide["held"].to_numpy()])
