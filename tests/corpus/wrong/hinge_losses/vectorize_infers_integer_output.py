# origin: holdout
# subtle: yes
# mistake: none
"""np.vectorize truncates when the first loss is the integer zero."""

import numpy as np


def hinge_losses(w, b, X, y):
    return np.vectorize(lambda m: max(0, 1 - m))(y * (X @ w + b))
