# origin: blind
# subtle: yes
# mistake: margin-added
"""Goes halfway to the next negative; loses positives in the lower half of that gap."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])[::-1]
    allowed = int(max_fpr * len(negatives))
    if allowed == 0:
        return negatives[0]
    return (negatives[allowed] + negatives[allowed - 1]) / 2
