# origin: holdout
"""Maps inner positions to global rows and searches by hand."""

import itertools
import math

import numpy as np


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    def acc(p, t, v):
        return np.mean(make_model(*p).fit(X[t], y[t]).predict(X[v]) == y[v])

    out = []
    for t, v in split(y):
        inner = [(t[a], t[b]) for a, b in split(y[t])]
        best = max(
            itertools.product(Cs[::-1], gammas),
            key=lambda p: math.fsum(acc(p, a, b) for a, b in inner),
        )
        out.append(acc(best, t, v))
    return out
