# origin: blind
# subtle: no
# mistake: bias-subtracted losses-reduced
"""Two faults: uses the convention w.x - b, and returns the mean loss."""

import numpy as np


def hinge_losses(w, b, X, y):
    distances = 1 - y * (np.dot(X, w) - b)
    distances[distances < 0] = 0
    return np.sum(distances) / len(y)
