# origin: blind
# subtle: yes
# mistake: bias-subtracted
"""Uses the w.x - b convention; right only when b is 0."""

import numpy as np


def hinge_losses(w, b, X, y):
    f = X @ w - b
    return np.maximum(0, 1 - y * f)
