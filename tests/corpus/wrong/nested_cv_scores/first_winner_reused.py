# origin: blind
# subtle: yes
# mistake: winner-carried-over one-pair-everywhere
"""Searches in the first outer fold only; later folds reuse a winner tuned on
their rows."""

import numpy as np
from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    results = []
    C = gamma = None
    for train, test in split(y):
        X_in, y_in = X[train], y[train]
        if C is None:
            C, gamma, _ = grid_search(make_model, Cs, gammas, X_in, y_in, split(y_in))
        model = make_model(C, gamma).fit(X_in, y_in)
        results.append(model.score(X[test], y[test]))
    return np.array(results)
