# origin: blind
# subtle: no
# mistake: refit-on-all-rows
"""Refits the winner on every row, the outer fold included."""

import numpy as np
from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    results = []
    for train, test in split(y):
        X_in, y_in = X[train], y[train]
        C, gamma, _ = grid_search(make_model, Cs, gammas, X_in, y_in, split(y_in))
        model = make_model(C, gamma).fit(X, y)
        results.append(model.score(X[test], y[test]))
    return np.array(results)
