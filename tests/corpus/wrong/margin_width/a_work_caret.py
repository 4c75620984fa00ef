# origin: blind
# subtle: no
# mistake: caret-for-power
"""Writes ^ for a power: raises on floats, and takes exclusive or on integers."""

import numpy as np


def margin_width(w):
    length = np.sqrt(np.sum(w ^ 2))
    return 2 / length
