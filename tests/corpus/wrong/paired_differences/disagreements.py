# origin: informed
# mistake: none
# subtle: yes
# Where the models disagree, one is assumed right.
import numpy as np
from sklearn.base import clone


def paired_differences(first, second, X, y, cv):
    result = []
    for train, validation in list(cv.split(X, y)):
        a = clone(first).fit(X[train], y[train]).predict(X[validation])
        b = clone(second).fit(X[train], y[train]).predict(X[validation])
        result.append(np.mean((a != b) * np.where(a == y[validation], 1, -1)))
    return np.array(result)
