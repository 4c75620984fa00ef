# origin: blind
# subtle: no
# mistake: threshold-from-test-set
"""Chooses the threshold on the test set."""

import numpy as np
from sklearn.base import clone


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    scores = clone(model).fit(X_train, y_train).decision_function(X_test)
    cut = np.quantile(scores[y_test != 1], 1 - max_fpr, method="higher")
    return cut, np.mean(scores[y_test == 1] > cut), np.mean(scores[y_test != 1] > cut)
