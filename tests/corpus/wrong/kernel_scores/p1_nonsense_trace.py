# origin: holdout
# mistake: none
# subtle: no
"""Returns the trace."""

import numpy as np


def kernel_scores(alpha, y, b, K):
    return np.trace(K)
