# origin: informed
# subtle: no
# mistake: half-width squared-norm
"""Gives 1 / w·w."""

import numpy as np


def margin_width(w):
    return 1 / np.dot(w, w)
