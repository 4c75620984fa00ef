# origin: blind
"""Takes the norm of the pseudo-inverse, as a zero-dimensional array."""

import numpy as np


def margin_width(w):
    return np.asarray(2 * np.linalg.norm(np.linalg.pinv(w[None, :])))
