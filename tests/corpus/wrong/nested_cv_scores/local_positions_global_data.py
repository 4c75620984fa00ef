# origin: holdout
# subtle: no
# mistake: inner-indices-on-full-x
"""Applies inner positions to the whole data set."""

from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    out = []
    for t, v in split(y):
        c, g, _ = grid_search(make_model, Cs, gammas, X, y, split(y[t]))
        out.append(make_model(c, g).fit(X[t], y[t]).score(X[v], y[v]))
    return out
