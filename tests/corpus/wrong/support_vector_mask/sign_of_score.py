# origin: informed
# subtle: no
# mistake: prediction-for-score
"""Uses the predicted label for f."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    margins = y * np.sign(X @ w + b)
    return margins <= 1 + tol
