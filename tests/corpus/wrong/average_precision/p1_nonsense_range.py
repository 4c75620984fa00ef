# origin: holdout
# mistake: none
# subtle: no
"""Returns the range of the scores."""

import numpy as np


def average_precision(y_true, scores):
    return float(np.ptp(scores))
