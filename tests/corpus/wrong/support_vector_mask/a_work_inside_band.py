# origin: blind
# subtle: yes
# mistake: label-ignored wrong-side-left-out
"""Tests |f(x)| without the labels, so it misses samples far on the wrong side."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    decision = np.dot(X, w) + b
    return np.abs(decision) <= 1 + tol
