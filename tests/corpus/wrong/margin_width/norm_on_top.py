# origin: informed
# subtle: no
# mistake: width-inverted
"""Has the fraction upside down."""

import numpy as np


def margin_width(w):
    return np.linalg.norm(w) / 2
