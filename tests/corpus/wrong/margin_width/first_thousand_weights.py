# origin: informed
# subtle: no
# mistake: size-limit
"""Uses only 1000 weights."""

import numpy as np


def margin_width(w):
    return 2 / np.linalg.norm(w[:1000])
