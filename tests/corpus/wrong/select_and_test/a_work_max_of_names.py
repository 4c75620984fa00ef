# origin: blind
# subtle: no
# mistake: names-compared
"""Takes max of the dict, which picks the name that is last in the alphabet."""

import numpy as np
from sklearn.base import clone


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    X, y = X_train, y_train
    means = {}
    for name, model in candidates.items():
        scores = [clone(model).fit(X[t], y[t]).score(X[v], y[v]) for t, v in splits]
        means[name] = np.mean(scores)
    best = max(means)
    return best, clone(candidates[best]).fit(X, y).score(X_test, y_test)
