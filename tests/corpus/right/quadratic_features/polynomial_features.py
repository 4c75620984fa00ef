# origin: blind
"""Rescales scikit-learn's PolynomialFeatures, which is allowed."""

import numpy as np
from sklearn.preprocessing import PolynomialFeatures


def quadratic_features(X):
    expand = PolynomialFeatures(2).fit(X)
    return expand.transform(X) * np.where(expand.powers_.max(axis=1) == 1, np.sqrt(2), 1)
