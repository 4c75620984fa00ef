# origin: informed
# subtle: no
# mistake: prediction-for-score
"""Uses the predicted label for f."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * np.sign(X @ w + b)
    losses = np.maximum(0, 1 - margins)
    return w @ w / 2 + C * np.sum(losses)
