# origin: blind
"""Predicts the validation rows in small batches, in falling order."""

import numpy as np
from sklearn.base import clone


def cross_val_scores(model, X, y, splits, batch=7):
    scores = []
    for train, validation in splits:
        fitted = clone(model)
        fitted.fit(X.take(train, axis=0), y.take(train))
        rows = np.sort(validation)[::-1]
        chunks = [rows[i : i + batch] for i in range(0, len(rows), batch)]
        errors = sum(np.count_nonzero(fitted.predict(X[c]) != y[c]) for c in chunks)
        scores.append(round(1 - errors / len(rows), 9))
    return scores
