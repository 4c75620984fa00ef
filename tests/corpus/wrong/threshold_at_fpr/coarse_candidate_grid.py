# origin: blind
# subtle: yes
# mistake: margin-added
"""Tries 200 even thresholds; loses positives close above the deciding negative."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = [s for s, label in zip(scores, y_true, strict=True) if label != 1]
    for t in np.linspace(min(scores), max(scores), 200):
        rate = sum(s > t for s in neg) / len(neg)
        if rate <= max_fpr:
            return t
    return max(scores)
