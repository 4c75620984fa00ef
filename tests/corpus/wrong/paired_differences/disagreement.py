# origin: informed
# mistake: none
# subtle: yes
# The difference is counted from disagreements, valid for two classes only.
from copy import deepcopy

import numpy as np


def _score(model, X, y, t, v):
    model = deepcopy(model)
    model.fit(X[t], y[t])
    return model.predict(X[v])


def paired_differences(first, second, X, y, cv):
    splits = list(cv.split(X, y))
    out = []
    for t, v in splits:
        a, b = _score(first, X, y, t, v), _score(second, X, y, t, v)
        out.append(np.mean((a != b) * np.where(a == y[v], 1, -1)))
    return np.array(out)
