# origin: blind
"""Calls the earlier grid_search, imported by its plain name."""

from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    scores = []
    for train, test in split(y):
        C, gamma, _ = grid_search(make_model, Cs, gammas, X[train], y[train], split(y[train]))
        print("winner:", C, gamma)
        scores.append(make_model(C, gamma).fit(X[train], y[train]).score(X[test], y[test]))
    return scores
