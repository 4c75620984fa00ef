# origin: blind
# subtle: no
# mistake: minimised
"""A stray minus sign makes the worst candidate win."""

import numpy as np
from sklearn.base import clone


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    X, y = X_train, y_train
    means = {}
    for name, model in candidates.items():
        scores = [clone(model).fit(X[t], y[t]).score(X[v], y[v]) for t, v in splits]
        means[name] = -np.mean(scores)
    best = sorted(means, key=means.get)[-1]
    return best, clone(candidates[best]).fit(X, y).score(X_test, y_test)
