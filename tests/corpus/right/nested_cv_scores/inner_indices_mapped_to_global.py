# origin: blind
"""Maps the inner splits to row numbers and searches with the whole arrays."""

from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    out = []
    for t, v in split(y):
        inner = [(t[a], t[b]) for a, b in split(y[t])]
        c, g, _ = grid_search(make_model, Cs, gammas, X, y, inner)
        out.append(make_model(c, g).fit(X[t], y[t]).score(X[v], y[v]))
    return tuple(out)
