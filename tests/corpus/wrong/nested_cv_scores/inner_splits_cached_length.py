# origin: holdout
# subtle: yes
# mistake: none
"""Reuses inner splits whenever the training size repeats."""

import numpy as np
from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    cache, out = {}, []
    for t, v in split(y):
        inner = cache.setdefault(len(t), split(y[t]))
        c, g, _ = grid_search(make_model, Cs, gammas, X[t], y[t], inner)
        out.append(make_model(c, g).fit(X[t], y[t]).score(X[v], y[v]))
    return np.array(out)
