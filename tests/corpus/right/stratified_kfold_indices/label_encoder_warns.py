# origin: blind
"""Uses LabelEncoder, prints the class counts and warns about small classes."""

import warnings

import numpy as np
from sklearn.preprocessing import LabelEncoder


def stratified_kfold_indices(y, k, rng, *, small=30):
    codes = LabelEncoder().fit_transform(y)
    counts = np.bincount(codes)
    print("class counts:", counts)
    if counts.min() < small:
        warnings.warn("a class is small, so its scores will be noisy", stacklevel=2)
    order = rng.permutation(len(y))
    order = order[np.argsort(codes[order], kind="stable")]
    return map(lambda f: (np.setdiff1d(order, order[f::k]), np.sort(order[f::k])), range(k))
