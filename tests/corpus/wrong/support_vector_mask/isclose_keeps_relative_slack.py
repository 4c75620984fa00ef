# origin: blind
# subtle: yes
# mistake: extra-tolerance
"""Leaves the default relative tolerance of np.isclose on top of tol."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    m = y * (X @ w + b)
    return (m < 1) | np.isclose(m, 1, atol=tol)
