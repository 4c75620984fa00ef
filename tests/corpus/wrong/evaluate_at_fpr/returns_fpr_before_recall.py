# origin: informed
# subtle: no
# mistake: rates-swapped
"""Returns the rates in the order of a ROC curve."""

import numpy as np


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    scores = np.zeros(len(y_train))
    for t, v in splits:
        scores[v] = model.fit(X_train[t], y_train[t]).decision_function(X_train[v])
    negatives = np.sort(scores[y_train != 1])[::-1]
    cut = negatives[int(max_fpr * len(negatives))]
    flagged = model.fit(X_train, y_train).decision_function(X_test) > cut
    return cut, flagged[y_test != 1].mean(), flagged[y_test == 1].mean()
