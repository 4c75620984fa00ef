# origin: holdout
"""Runs every search before any refit."""

from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    winners = [
        grid_search(make_model, Cs, gammas, X[t], y[t], split(y[t]))[:2] for t, _ in split(y)
    ]
    return tuple(
        make_model(C=c, gamma=g).fit(X[t], y[t]).score(X[v], y[v])
        for (c, g), (t, v) in zip(winners, split(y))
    )
