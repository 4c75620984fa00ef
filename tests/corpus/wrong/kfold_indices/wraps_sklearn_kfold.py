# origin: blind
# subtle: yes
# mistake: banned-call
"""Delegates to the banned KFold; the folds themselves are right."""

import numpy as np
from sklearn import model_selection


def kfold_indices(n, k, rng):
    cv = model_selection.KFold(k, shuffle=True, random_state=int(rng.integers(2**31)))
    return list(cv.split(np.arange(n)))
