# origin: blind
# subtle: no
# mistake: allowance-rounded-up
"""Takes the rate nearest to the cap, even from above."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = scores[y_true != 1]
    return min(np.unique(scores), key=lambda t: abs(np.mean(neg > t) - max_fpr))
