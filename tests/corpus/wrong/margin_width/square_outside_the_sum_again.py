# origin: holdout
# subtle: no
# mistake: summed-before-squaring
"""Squares the sum instead of the entries."""

import numpy as np


def margin_width(w):
    return 2 / np.sqrt(np.sum(w) ** 2)
