# origin: blind
# subtle: yes
# mistake: tuned-once
"""Tunes on all rows, so the outer fold helps to choose its own parameters."""

import numpy as np
from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    results = []
    for train, test in split(y):
        X_in, y_in = X[train], y[train]
        C, gamma, _ = grid_search(make_model, Cs, gammas, X, y, split(y))
        model = make_model(C, gamma).fit(X_in, y_in)
        results.append(model.score(X[test], y[test]))
    return np.array(results)
