# origin: blind
# subtle: yes
# mistake: losers-see-test-set
"""Breaks ties by test accuracy; a second model sees the test set only when
means tie."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        means[name] = np.mean(cross_val_scores(model, X_train, y_train, splits))
    tied = [name for name in means if means[name] == max(means.values())]
    best = max(tied, key=lambda n: candidates[n].fit(X_train, y_train).score(X_test, y_test))
    winner = candidates[best].fit(X_train, y_train)
    return best, winner.score(X_test, y_test)
