# origin: blind
# subtle: yes
# mistake: other-inner-folds
"""Makes its own inner folds instead of calling split; the winners can differ."""

import numpy as np
from ex01_folds import stratified_kfold_indices
from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    results = []
    for train, test in split(y):
        X_in, y_in = X[train], y[train]
        inner = stratified_kfold_indices(y_in, 3, np.random.default_rng(0))
        C, gamma, _ = grid_search(make_model, Cs, gammas, X_in, y_in, inner)
        model = make_model(C, gamma).fit(X_in, y_in)
        results.append(model.score(X[test], y[test]))
    return np.array(results)
