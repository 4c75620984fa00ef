# origin: informed
# mistake: none
# subtle: yes
# Labels are recoded 0..k-1, which moves the positive class of the scorer.
import numpy as np
from sklearn.base import clone


def nested_estimate(search, X, y, outer):
    y = np.unique(y, return_inverse=True)[1]
    scores = []
    for train, validation in outer.split(X, y):
        fitted = clone(search).fit(X[train], y[train])
        scores.append(np.mean(fitted.predict(X[validation]) == y[validation]))
    return np.array(scores)
