# origin: holdout
# subtle: no
# mistake: wrong-model-tested
"""Refits the last candidate instead of the winner."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    means = {}
    for name, m in candidates.items():
        means[name] = np.mean(cross_val_scores(m, X_train, y_train, splits))
    return max(means, key=means.get), m.fit(X_train, y_train).score(X_test, y_test)
