# origin: holdout
# mistake: search-score-not-accuracy
# subtle: yes
"""Reports the search's own metric."""

from sklearn.model_selection import cross_validate


def nested_estimate(search, X, y, outer):
    result = cross_validate(search, X, y, cv=outer)
    return result["test_score"]
