# origin: blind
"""Maps the inner splits back to global rows, and hands the whole X to grid_search."""

import numpy as np

from exercises.ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    scores = []
    for train, test in split(y):
        inner = [(train[a], train[b]) for a, b in split(y[train])]
        model = make_model(*grid_search(make_model, Cs, gammas, X, y, inner)[:2])
        model.fit(X[train], y[train])
        scores.append(np.mean(model.predict(X[test]) == y[test]))
    return np.array(scores)
