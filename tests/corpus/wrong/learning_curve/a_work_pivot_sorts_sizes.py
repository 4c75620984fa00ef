# origin: blind
# subtle: yes
# mistake: sizes-reordered assumes-rising-sizes
"""Pivots on the size itself, which sorts the rows when sizes is not increasing."""

import copy

import numpy as np
import pandas as pd


def learning_curve(model, X, y, splits, sizes):
    records = []
    for j, (train, validation) in enumerate(splits):
        for size in sizes:
            rows = train[:size]
            fitted = copy.deepcopy(model).fit(X[rows], y[rows])
            seen = fitted.score(X[rows], y[rows])
            records.append((size, j, seen, fitted.score(X[validation], y[validation])))
    table = pd.DataFrame(records, columns=["size", "split", "seen", "held"])
    wide = table.pivot(index="size", columns="split")
    return np.stack([wide["seen"].to_numpy(), wide["held"].to_numpy()])
