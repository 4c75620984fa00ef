# origin: blind
"""Calls the earlier cross_val_scores twice per size, so every fit happens twice."""

import numpy as np

from exercises.ex02_cross_validation import cross_val_scores


def learning_curve(model, X, y, splits, sizes):
    seen = [
        cross_val_scores(model, X, y, [(t[:size], t[:size]) for t, _ in splits]) for size in sizes
    ]
    unseen = [cross_val_scores(model, X, y, [(t[:size], v) for t, v in splits]) for size in sizes]
    return np.array(seen), np.array(unseen)
