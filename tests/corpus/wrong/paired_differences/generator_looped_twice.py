# origin: informed
# mistake: splits-used-up
import numpy as np


def paired_differences(first, second, X, y, cv):
    splits = cv.split(X, y)
    ours = [first.fit(X[a], y[a]).score(X[b], y[b]) for a, b in splits]
    theirs = [second.fit(X[a], y[a]).score(X[b], y[b]) for a, b in splits]
    return np.array(ours) - np.array(theirs)
