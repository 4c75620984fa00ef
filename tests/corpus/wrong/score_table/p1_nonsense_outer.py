# origin: holdout
# mistake: none
# subtle: no
"""Multiplies the two lists together."""

import numpy as np


def score_table(search, Cs, gammas):
    return np.outer(Cs, gammas)
