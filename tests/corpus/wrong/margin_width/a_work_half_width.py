# origin: blind
# subtle: no
# mistake: half-width
"""Gives the geometric margin 1 / |w|, half of the band."""

import numpy as np


def margin_width(w):
    length = np.sqrt(np.dot(w, w))
    return 1 / length
