# origin: informed
# mistake: none
# subtle: yes
# Numeric predictions are matched with isclose.
import numpy as np
from sklearn.base import clone


def nested_estimate(search, X, y, outer):
    scores = []
    for train, validation in outer.split(X, y):
        fitted = clone(search).fit(X[train], y[train])
        match = np.isclose if y.dtype.kind in "if" else np.equal
        scores.append(np.mean(match(fitted.predict(X[validation]), y[validation])))
    return np.array(scores)
