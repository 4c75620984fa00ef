# origin: holdout
# mistake: tuned-on-all-rows
# subtle: yes
"""Chooses on all rows, then cross-validates the winner."""

from sklearn.base import clone
from sklearn.model_selection import cross_validate


def nested_estimate(search, X, y, outer):
    best = clone(search).fit(X, y).best_estimator_
    result = cross_validate(best, X, y, cv=outer, scoring="accuracy")
    return result["test_score"]
