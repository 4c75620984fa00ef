# origin: holdout
# subtle: no
# mistake: none
"""Takes the root of the norm."""

import numpy as np


def margin_width(w):
    return 2 / np.linalg.norm(w) ** 0.5
