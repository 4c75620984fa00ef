# origin: blind
# subtle: yes
# mistake: scaled-outside
"""Standardises all rows first; the outer folds leak into every fit."""

import numpy as np
from ex03_grid_search import grid_search
from sklearn.preprocessing import StandardScaler


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    X = StandardScaler().fit_transform(X)
    results = []
    for train, test in split(y):
        X_in, y_in = X[train], y[train]
        C, gamma, _ = grid_search(make_model, Cs, gammas, X_in, y_in, split(y_in))
        model = make_model(C, gamma).fit(X_in, y_in)
        results.append(model.score(X[test], y[test]))
    return np.array(results)
