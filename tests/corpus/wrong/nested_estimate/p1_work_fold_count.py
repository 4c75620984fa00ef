# origin: holdout
# mistake: outer-ignored
# subtle: yes
"""Uses only the number of outer folds."""

from sklearn.model_selection import cross_validate


def nested_estimate(search, X, y, outer):
    result = cross_validate(search, X, y, cv=outer.get_n_splits(), scoring="accuracy")
    return result["test_score"]
