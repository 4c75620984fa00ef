# origin: blind
# subtle: yes
# mistake: scaled-outside
"""Fits a scaler on training and test rows, so test statistics reach every fit."""

import numpy as np
from ex02_cross_validation import cross_val_scores
from sklearn.preprocessing import StandardScaler


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    scaler = StandardScaler().fit(np.vstack([X_train, X_test]))
    X_train, X_test = scaler.transform(X_train), scaler.transform(X_test)
    means = {}
    for name, model in candidates.items():
        means[name] = np.mean(cross_val_scores(model, X_train, y_train, splits))
    best = max(means, key=means.get)
    winner = candidates[best].fit(X_train, y_train)
    return best, winner.score(X_test, y_test)
