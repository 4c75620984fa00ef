# origin: holdout
# subtle: yes
# mistake: losers-see-test-set
"""Tests each candidate that takes the lead."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    top = -1
    for name, m in candidates.items():
        mean = np.mean(cross_val_scores(m, X_train, y_train, splits))
        if mean > top:
            top, result = mean, (name, m.fit(X_train, y_train).score(X_test, y_test))
    return result
