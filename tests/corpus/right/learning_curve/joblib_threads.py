# origin: blind
"""Runs deep copies on joblib's thread backend."""

import copy

import numpy as np
from joblib import Parallel, delayed


def _score_pair(model, X, y, rows, validation):
    model.fit(X[rows], y[rows])
    return model.score(X[rows], y[rows]), model.score(X[validation], y[validation])


def learning_curve(model, X, y, splits, sizes, n_jobs=2):
    jobs = (
        delayed(_score_pair)(copy.deepcopy(model), X, y, t[:size], v)
        for size in sizes
        for t, v in splits
    )
    pairs = np.reshape(
        Parallel(n_jobs=n_jobs, backend="threading")(jobs), (len(sizes), len(splits), 2)
    )
    return pairs[..., 0], pairs[..., 1]
