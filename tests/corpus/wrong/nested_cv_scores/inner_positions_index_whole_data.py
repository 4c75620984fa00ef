# origin: blind
# subtle: no
# mistake: inner-indices-on-full-x
"""Applies the inner positions to the whole data set."""

from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    def one(t, v):
        c, g, _ = grid_search(make_model, Cs, gammas, X, y, split(y[t]))
        return make_model(c, g).fit(X[t], y[t]).score(X[v], y[v])

    return [one(t, v) for t, v in split(y)]
