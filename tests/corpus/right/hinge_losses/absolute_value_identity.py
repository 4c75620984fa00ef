# origin: blind
"""Uses an augmented matrix and the identity for the positive part."""

import numpy as np


def hinge_losses(w, b, X, y):
    short = 1 - np.einsum("i,ij,j->i", y, np.c_[X, np.ones(len(X))], np.r_[w, b])
    return (short + abs(short)) / 2
