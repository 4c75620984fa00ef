# origin: informed
# mistake: trapezoids
import numpy as np


def average_precision(y_true, scores):
    positive = y_true == 1
    total, last = 0.0, 0.0
    before = 1.0
    for threshold in np.unique(scores)[::-1]:
        flagged = scores >= threshold
        hits = np.sum(flagged & positive)
        precision, recall = hits / max(flagged.sum(), 1), hits / positive.sum()
        total += (precision + before) / 2 * (recall - last)
        last, before = recall, precision
    return total
