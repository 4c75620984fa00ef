# origin: blind
# subtle: no
# mistake: inner-score-returned
"""Reports the best inner mean instead of scoring the outer fold."""

import numpy as np
from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    results = []
    for train, _test in split(y):
        X_in, y_in = X[train], y[train]
        _, _, table = grid_search(make_model, Cs, gammas, X_in, y_in, split(y_in))
        results.append(table.max())
    return np.array(results)
