# origin: blind
"""Deep-copies the model and predicts the rows one by one."""

import copy

import numpy as np


def cross_val_scores(model, X, y, splits):
    out = []
    for train, val in splits:
        m = copy.deepcopy(model)
        m.fit(np.array([X[i] for i in train]), np.array([y[i] for i in train]))
        right = 0
        for i in val:
            if m.predict(X[i].reshape(1, -1))[0] == y[i]:
                right += 1
        out.append(right / len(val))
    return tuple(out)
