# origin: holdout
"""Reweights the library's monomials."""

import numpy as np
from sklearn.preprocessing import PolynomialFeatures


def quadratic_features(X):
    p = PolynomialFeatures(2).fit(X)
    return p.transform(X) * np.where(p.powers_.max(axis=1) == 1, 2**0.5, 1)
