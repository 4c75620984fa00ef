# origin: blind
# subtle: no
# mistake: half-width
"""Gives the distance to one edge; half the width on any input."""

import numpy as np


def margin_width(w):
    return 1 / np.linalg.norm(w)
