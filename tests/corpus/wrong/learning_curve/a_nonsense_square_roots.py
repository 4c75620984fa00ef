# origin: blind
# subtle: no
# mistake: none
"""Returns the square roots and squares of the sizes."""

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    return np.sqrt(sizes), np.square(sizes)
