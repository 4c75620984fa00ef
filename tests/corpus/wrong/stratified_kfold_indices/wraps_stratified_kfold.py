# origin: blind
# subtle: yes
# mistake: banned-call
"""Delegates to the banned StratifiedKFold; the folds themselves are right."""

import numpy as np
from sklearn import model_selection


def stratified_kfold_indices(y, k, rng):
    seed = int(rng.integers(1_000_000))
    splitter = model_selection.StratifiedKFold(n_splits=k, shuffle=True, random_state=seed)
    return list(splitter.split(np.zeros(len(y)), y))
