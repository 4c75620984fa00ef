# origin: holdout
"""Uses cross_validate with accuracy."""

from sklearn.model_selection import cross_validate


def nested_estimate(search, X, y, outer):
    result = cross_validate(search, X, y, cv=outer, scoring="accuracy")
    return result["test_score"]
