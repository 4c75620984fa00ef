# origin: blind
# subtle: yes
# mistake: median-of-folds
"""Ranks by the median fold; wrong when one bad fold changes the order of the means."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        means[name] = np.median(cross_val_scores(model, X_train, y_train, splits))
    best = max(means, key=means.get)
    winner = candidates[best].fit(X_train, y_train)
    return best, winner.score(X_test, y_test)
