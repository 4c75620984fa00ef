# origin: blind
# subtle: yes
# mistake: one-pair-everywhere
"""Uses the most frequent winner in all the outer folds."""

import statistics

from ex02_cross_validation import cross_val_scores
from ex03_grid_search import grid_search


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    outer = split(y)
    votes = [
        tuple(grid_search(make_model, Cs, gammas, X[t], y[t], split(y[t]))[:2]) for t, _ in outer
    ]
    return cross_val_scores(make_model(*statistics.mode(votes)), X, y, outer)
