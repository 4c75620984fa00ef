# origin: informed
# subtle: no
# mistake: caret-for-power
"""Squares with a caret."""

import numpy as np


def margin_width(w):
    return 2 / np.sqrt(np.sum(w ^ 2))
