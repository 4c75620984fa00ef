# origin: holdout
# subtle: no
# mistake: threshold-per-fold
"""Takes the largest per-fold threshold instead of pooling."""

import numpy as np


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    cuts = []
    for t, v in splits:
        neg = np.sort(
            model.fit(X_train[t], y_train[t]).decision_function(X_train[v])[y_train[v] != 1]
        )
        if len(neg):
            cuts.append(neg[-1 - int(max_fpr * len(neg))])
    cut = max(cuts)
    flag = model.fit(X_train, y_train).decision_function(X_test) > cut
    return cut, flag[y_test == 1].mean(), flag[y_test != 1].mean()
