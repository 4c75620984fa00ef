# origin: informed
# subtle: no
# mistake: width-per-weight
"""Reads the norm as an absolute value."""

import numpy as np


def margin_width(w):
    return 2 / np.abs(w)
