# origin: informed
# mistake: none
# subtle: yes
# Splits are kept in a dict by validation rows, so repeats vanish
import numpy as np
from sklearn.base import clone


def paired_differences(first, second, X, y, cv):
    splits = list({tuple(v): (t, v) for t, v in cv.split(X, y)}.values())
    a, b = (
        np.array([clone(m).fit(X[t], y[t]).score(X[v], y[v]) for t, v in splits])
        for m in (first, second)
    )
    return a - b
