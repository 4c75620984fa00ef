# origin: holdout
# subtle: no
# mistake: no-refit
"""Refits on the last inner training set only."""

from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    out = []
    for t, v in split(y):
        inner = split(y[t])
        c, g, _ = grid_search(make_model, Cs, gammas, X[t], y[t], inner)
        rows = t[inner[-1][0]]
        out.append(make_model(c, g).fit(X[rows], y[rows]).score(X[v], y[v]))
    return out
