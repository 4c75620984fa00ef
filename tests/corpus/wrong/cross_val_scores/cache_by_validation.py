# origin: informed
# mistake: none
# subtle: yes
# Splits with the same validation rows share a cached score.
from copy import deepcopy

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores, seen = [], {}
    for train, validation in splits:
        key = tuple(validation)
        if key not in seen:
            fitted = deepcopy(model).fit(X[train], y[train])
            seen[key] = fitted.score(X[validation], y[validation])
        scores.append(seen[key])
    return np.array(scores)
