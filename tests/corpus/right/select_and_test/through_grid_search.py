# origin: blind
"""Runs the earlier grid_search with each candidate's position standing in for C."""

import numpy as np
from sklearn.base import clone

from .ex03_grid_search import grid_search


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    names = list(candidates)

    def build(C, gamma):
        return clone(candidates[names[round(C) - 1]])

    C, gamma, _ = grid_search(
        build, np.arange(1.0, len(names) + 1), np.ones(1), X_train, y_train, splits
    )
    return names[round(C) - 1], build(C, gamma).fit(X_train, y_train).score(X_test, y_test)
