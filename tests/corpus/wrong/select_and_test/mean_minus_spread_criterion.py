# origin: blind
# subtle: yes
# mistake: spread-penalised
"""Chooses by the mean less one standard deviation."""

import numpy as np
from ex02_cross_validation import cross_val_scores
from sklearn.base import clone


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    cv = {n: cross_val_scores(m, X_train, y_train, splits) for n, m in candidates.items()}
    name = max(cv, key=lambda n: np.mean(cv[n]) - np.std(cv[n]))
    return name, clone(candidates[name]).fit(X_train, y_train).score(X_test, y_test)
