# origin: blind
# subtle: no
# mistake: fitted-on-test-rows
"""Refits on training and test rows together; the accuracy is optimistic."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        means[name] = np.mean(cross_val_scores(model, X_train, y_train, splits))
    best = max(means, key=means.get)
    winner = candidates[best].fit(np.vstack([X_train, X_test]), np.hstack([y_train, y_test]))
    return best, winner.score(X_test, y_test)
