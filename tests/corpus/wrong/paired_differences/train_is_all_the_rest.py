# origin: informed
# mistake: none
# subtle: yes
import numpy as np


def paired_differences(first, second, X, y, cv):
    differences = []
    for _, out in cv.split(X, y):
        train = np.setdiff1d(np.arange(len(y)), out)
        a, b = (m.fit(X[train], y[train]).score(X[out], y[out]) for m in (first, second))
        differences.append(a - b)
    return differences
