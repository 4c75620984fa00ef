# origin: blind
# subtle: no
# mistake: no-constant no-linear-terms fixed-columns
"""Two faults: the textbook map for (x.z)^2 without the + 1, and only for two columns."""

import numpy as np


def quadratic_features(X):
    x1, x2 = X[:, 0], X[:, 1]
    return np.column_stack([x1**2, np.sqrt(2) * x1 * x2, x2**2])
