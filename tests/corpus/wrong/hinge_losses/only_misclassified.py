# origin: blind
# subtle: yes
# mistake: only-errors-pay
"""Charges only misclassified points; wrong for right ones inside the band."""

import numpy as np


def hinge_losses(w, b, X, y):
    f = X @ w + b
    return np.where(y * f < 0, 1 - y * f, 0.0)
