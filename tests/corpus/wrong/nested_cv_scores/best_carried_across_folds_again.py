# origin: holdout
# subtle: yes
# mistake: winner-carried-over
"""Keeps the best inner result from earlier outer folds."""

import numpy as np
from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    top, out = -1, []
    for t, v in split(y):
        c, g, s = grid_search(make_model, Cs, gammas, X[t], y[t], split(y[t]))
        if np.max(s) > top:
            top, best = np.max(s), (c, g)
        out.append(make_model(*best).fit(X[t], y[t]).score(X[v], y[v]))
    return out
