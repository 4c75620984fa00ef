# origin: blind
# subtle: no
# mistake: squared-norm
"""Forgets the square root; right only for a unit vector."""

import numpy as np


def margin_width(w):
    return 2 / np.dot(w, w)
