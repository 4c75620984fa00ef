# origin: blind
# subtle: yes
# mistake: none
"""[1] for [-1]: picks the second worst, which is right only with two candidates."""

import numpy as np
from sklearn.base import clone


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    X, y = X_train, y_train
    means = {}
    for name, model in candidates.items():
        scores = [clone(model).fit(X[t], y[t]).score(X[v], y[v]) for t, v in splits]
        means[name] = np.mean(scores)
    best = sorted(means, key=means.get)[1]
    return best, clone(candidates[best]).fit(X, y).score(X_test, y_test)
