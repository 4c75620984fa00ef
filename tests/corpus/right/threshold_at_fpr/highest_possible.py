# origin: blind
"""The highest right threshold: one float below the last positive caught, or infinity."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])[::-1]
    caught = scores[(y_true == 1) & (scores > negatives[int(max_fpr * len(negatives))])]
    return np.nextafter(float(caught.min()), -np.inf) if len(caught) else np.inf
