# origin: blind
# subtle: yes
# mistake: margin-added
"""Tries 1000 evenly spaced thresholds, so it can step over close scores."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = [s for s, label in zip(scores, y_true) if label != 1]
    for threshold in np.linspace(min(scores), max(scores), 1000):
        false_alarms = 0
        for s in negatives:
            if s > threshold:
                false_alarms += 1
        if false_alarms / len(negatives) <= max_fpr:
            return threshold
    return max(scores)
