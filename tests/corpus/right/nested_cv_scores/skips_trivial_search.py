# origin: blind
"""Skips the search when the grid has one cell, and drops cells that can no longer win."""

import itertools


def _pruned_winner(make_model, cells, X, y, inner):
    best, winner = -1.0, None
    for cell in cells:
        total = 0.0
        for done, (a, b) in enumerate(inner, start=1):
            total += make_model(*cell).fit(X[a], y[a]).score(X[b], y[b])
            if total + len(inner) - done < best:
                break
        if total > best:
            best, winner = total, cell
    return winner


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    cells = list(itertools.product(Cs, gammas))
    scores = []
    for train, test in split(y):
        cell = cells[0]
        if len(cells) > 1:
            cell = _pruned_winner(make_model, cells, X[train], y[train], list(split(y[train])))
        scores.append(make_model(*cell).fit(X[train], y[train]).score(X[test], y[test]))
    return scores
