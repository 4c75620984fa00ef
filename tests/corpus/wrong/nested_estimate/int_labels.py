# origin: informed
# mistake: none
# subtle: yes
# Casts float labels to int32, which merges large codes.
import numpy as np
from sklearn.base import clone


def nested_estimate(search, X, y, outer):
    if y.dtype.kind == "f":
        y = y.astype(np.int32)
    scores = []
    for train, validation in outer.split(X, y):
        fitted = clone(search).fit(X[train], y[train])
        scores.append(np.mean(fitted.predict(X[validation]) == y[validation]))
    return np.array(scores)
