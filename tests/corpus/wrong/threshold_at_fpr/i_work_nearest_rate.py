# origin: blind
# subtle: yes
# mistake: allowance-rounded-up
"""Takes the rate nearest to the cap, even when it is above it."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])
    rates = np.array([np.mean(negatives > cut) for cut in negatives])
    return negatives[np.argmin(np.abs(rates - max_fpr))]
