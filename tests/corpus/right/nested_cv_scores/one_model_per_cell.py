# origin: blind
"""Builds each cell's model once and refits it in place; walks the outer folds backwards."""

import numpy as np


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    models = [make_model(C, gamma) for C in Cs for gamma in gammas]
    scores = []
    for train, test in reversed(list(split(y))):
        totals = np.zeros(len(models))
        for a, b in split(y[train]):
            totals += [
                m.fit(X[train][a], y[train][a]).score(X[train][b], y[train][b]) for m in models
            ]
        winner = models[np.argsort(totals)[-1]]
        scores.insert(0, winner.fit(X[train], y[train]).score(X[test], y[test]))
    return scores
