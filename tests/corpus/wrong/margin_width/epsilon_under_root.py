# origin: blind
# subtle: yes
# mistake: padded-denominator
"""Adds 1e-8 under the root for safety; visibly off for a very short w."""

import numpy as np


def margin_width(w):
    return 2 / np.sqrt(np.sum(w**2) + 1e-8)
