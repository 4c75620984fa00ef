# origin: informed
# mistake: none
# subtle: yes
# Predictions share one array, so overlapping validation sets overwrite each other.
import numpy as np
from sklearn.base import clone


def nested_estimate(search, X, y, outer):
    predicted, splits = np.empty_like(y), list(outer.split(X, y))
    for train, val in splits:
        fitted = clone(search).fit(X[train], y[train])
        predicted[val] = fitted.predict(X[val])
    return np.array([np.mean(predicted[v] == y[v]) for _, v in splits])
