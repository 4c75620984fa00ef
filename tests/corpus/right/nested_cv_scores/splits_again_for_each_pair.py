# origin: blind
"""Calls split anew for each pair and prefers the largest tied pair."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    out = []
    for f in range(len(split(y))):
        t, v = split(y)[f]
        _, c, g = max(
            (np.mean(cross_val_scores(make_model(C=c, gamma=g), X[t], y[t], split(y[t]))), c, g)
            for g in gammas
            for c in Cs
        )
        out.append(np.mean(make_model(C=c, gamma=g).fit(X[t], y[t]).predict(X[v]) == y[v]))
    return out
