# origin: blind
"""Refits every candidate on the training set, but tests only the last tied winner."""

import copy

import numpy as np
from ex02_cross_validation import cross_val_scores


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    ranked = sorted(
        candidates,
        key=lambda n: np.mean(
            cross_val_scores(copy.deepcopy(candidates[n]), X_train, y_train, splits)
        ),
    )
    fitted = {n: copy.deepcopy(m).fit(X_train, y_train) for n, m in candidates.items()}
    return [ranked[-1], fitted[ranked[-1]].score(X_test, y_test)]
