# origin: informed
# mistake: none
# subtle: yes
# Returns zeros for models with equal str, which is abbreviated for long settings.
import numpy as np
from sklearn.base import clone


def paired_differences(first, second, X, y, cv):
    if repr(first) == repr(second):
        return np.zeros(cv.get_n_splits(X, y))
    differences = []
    for train, validation in list(cv.split(X, y)):
        a, b = (
            clone(m).fit(X[train], y[train]).score(X[validation], y[validation])
            for m in (first, second)
        )
        differences.append(a - b)
    return np.array(differences)
