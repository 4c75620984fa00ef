# origin: blind
"""Refits every candidate on the training set, but shows the test set to the winner alone."""

import numpy as np
from ex02_cross_validation import cross_val_scores
from sklearn.base import clone


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    fitted = {name: clone(model).fit(X_train, y_train) for name, model in candidates.items()}
    means = {
        name: np.mean(cross_val_scores(model, X_train, y_train, splits))
        for name, model in candidates.items()
    }
    name = max(means, key=lambda n: (means[n], -fitted[n].score(X_train, y_train)))
    return name, np.mean(fitted[name].predict(X_test) == y_test)
