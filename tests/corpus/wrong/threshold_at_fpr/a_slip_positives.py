# origin: blind
# subtle: no
# mistake: positives-ranked
"""== for !=: ranks the positives instead of the negatives."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true == 1])
    allowed = int(max_fpr * len(negatives))
    return float(negatives[-1 - allowed])
