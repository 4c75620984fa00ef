# origin: blind
# subtle: no
# mistake: cap-exceeded
"""-2 for -1: the threshold is one negative too low and breaks the cap."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])
    allowed = int(max_fpr * len(negatives))
    return float(negatives[-2 - allowed])
