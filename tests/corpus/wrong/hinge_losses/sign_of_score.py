# origin: informed
# subtle: no
# mistake: prediction-for-score
"""Uses the predicted label for f."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * np.sign(X @ w + b)
    return np.maximum(0, 1 - margins)
