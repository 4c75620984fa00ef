# origin: blind
# subtle: no
# mistake: scaled-dot-product
"""Scales the dot product by 1 / d, as scikit-learn does by default."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    gamma = 1 / X.shape[1]
    return (gamma * np.dot(X, Z.T) + 1) ** degree
