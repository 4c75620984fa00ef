# origin: blind
# subtle: yes
# mistake: outer-rows-unscored
"""Refits the RBF pipeline whatever was searched; wrong for any other make_model."""

import numpy as np
from ex02_cross_validation import make_rbf_model
from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    results = []
    for train, test in split(y):
        X_in, y_in = X[train], y[train]
        C, gamma, _ = grid_search(make_model, Cs, gammas, X_in, y_in, split(y_in))
        model = make_rbf_model(C, gamma).fit(X_in, y_in)
        results.append(model.score(X[test], y[test]))
    return np.array(results)
