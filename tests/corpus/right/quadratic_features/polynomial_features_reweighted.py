# origin: blind
"""Reweights the library's PolynomialFeatures."""

import numpy as np
from sklearn.preprocessing import PolynomialFeatures


def quadratic_features(X):
    poly = PolynomialFeatures(2).fit(X)
    return poly.transform(X) * np.where(poly.powers_.max(axis=1) == 1, np.sqrt(2), 1)
