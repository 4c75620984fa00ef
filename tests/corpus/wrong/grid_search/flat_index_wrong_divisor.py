# origin: blind
# subtle: no
# mistake: position-misread
"""Decodes the flat argmax with the number of rows."""

import itertools

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    flat = [
        np.mean(cross_val_scores(make_model(c, g), X, y, splits))
        for c, g in itertools.product(Cs, gammas)
    ]
    best = int(np.argmax(flat))
    return Cs[best // len(Cs)], gammas[best % len(gammas)], np.reshape(flat, (len(Cs), -1))
