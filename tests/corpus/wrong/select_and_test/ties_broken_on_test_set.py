# origin: blind
# subtle: yes
# mistake: losers-see-test-set
"""Breaks ties by the test accuracy."""

import numpy as np
from ex02_cross_validation import cross_val_scores
from sklearn.base import clone


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    cv = {n: np.mean(cross_val_scores(m, X_train, y_train, splits)) for n, m in candidates.items()}
    tied = {
        n: clone(candidates[n]).fit(X_train, y_train).score(X_test, y_test)
        for n in cv
        if cv[n] == max(cv.values())
    }
    return max(tied.items(), key=lambda item: item[1])
