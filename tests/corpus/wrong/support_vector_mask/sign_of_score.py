# origin: informed
# subtle: no
# mistake: all-marked
"""Uses the predicted label for f."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    margins = y * np.sign(X @ w + b)
    return margins <= 1 + tol
