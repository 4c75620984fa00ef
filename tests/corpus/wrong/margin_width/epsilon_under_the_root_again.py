# origin: holdout
# subtle: yes
# mistake: padded-denominator
"""Adds an epsilon that distorts small weights."""

import numpy as np


def margin_width(w):
    return 2 / np.sqrt(np.sum(w**2) + 1e-8)
