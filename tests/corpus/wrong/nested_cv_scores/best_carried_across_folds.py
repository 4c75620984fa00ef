# origin: blind
# subtle: yes
# mistake: winner-carried-over
"""Never resets the best inner score between the outer folds."""

import numpy as np
from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    out, best = [], -1
    for t, v in split(y):
        c, g, s = grid_search(make_model, Cs, gammas, X[t], y[t], split(y[t]))
        if np.max(s) > best:
            best, params = np.max(s), (c, g)
        out.append(make_model(*params).fit(X[t], y[t]).score(X[v], y[v]))
    return np.array(out)
