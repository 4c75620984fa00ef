# origin: holdout
# subtle: yes
# mistake: extra-tolerance
"""Uses isclose, whose default relative tolerance widens tol."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    m = y * (X @ w + b)
    return (m < 1) | np.isclose(m, 1, atol=tol)
