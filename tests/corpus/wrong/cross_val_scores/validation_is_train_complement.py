# origin: holdout
# subtle: yes
# mistake: validation-assumed-complement
"""Validates on every row outside train."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    return [
        model.fit(X[t], y[t]).score(np.delete(X, t, axis=0), np.delete(y, t)) for t, _ in splits
    ]
