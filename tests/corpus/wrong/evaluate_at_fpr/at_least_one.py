# origin: informed
# mistake: none
# subtle: yes
# A positive cap always allows one false alarm.
import numpy as np
from sklearn.base import clone


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    oof = np.zeros(len(y_train))
    for train, validation in splits:
        fitted = clone(model).fit(X_train[train], y_train[train])
        oof[validation] = fitted.decision_function(X_train[validation])
    negatives = np.sort(oof[y_train != 1])[::-1]
    threshold = float(
        negatives[min(max(int(max_fpr * len(negatives)), int(max_fpr > 0)), len(negatives) - 1)]
    )
    flagged = clone(model).fit(X_train, y_train).decision_function(X_test) > threshold
    return threshold, float(flagged[y_test == 1].mean()), float(flagged[y_test != 1].mean())
