# origin: blind
# subtle: yes
# mistake: losers-see-test-set
"""Tests all candidates and looks up the winner; right result, but losers see
the test set."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means, tested = {}, {}
    for name, model in candidates.items():
        means[name] = np.mean(cross_val_scores(model, X_train, y_train, splits))
        tested[name] = model.fit(X_train, y_train).score(X_test, y_test)
    best = max(means, key=means.get)
    return best, tested[best]
