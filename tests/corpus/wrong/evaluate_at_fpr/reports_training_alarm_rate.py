# origin: holdout
# subtle: no
# mistake: training-rates
"""Reports the training set's false positive rate."""

import numpy as np
from sklearn.base import clone


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    oof = np.zeros(len(y_train))
    for t, v in splits:
        oof[v] = clone(model).fit(X_train[t], y_train[t]).decision_function(X_train[v])
    neg = np.sort(oof[y_train != 1])[::-1]
    cut = neg[int(max_fpr * len(neg))]
    flag = model.fit(X_train, y_train).decision_function(X_test) > cut
    return cut, flag[y_test == 1].mean(), np.mean(neg > cut)
