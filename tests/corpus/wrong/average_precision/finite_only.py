# origin: informed
# mistake: none
# subtle: yes
# Infinite scores are not used as thresholds.
import numpy as np


def average_precision(y_true, scores):
    positive = y_true == 1
    total, before = 0.0, 0.0
    for t in np.unique(scores[np.isfinite(scores)])[::-1]:
        flagged = scores >= t
        recall = positive[flagged].sum() / positive.sum()
        total += (recall - before) * positive[flagged].mean()
        before = recall
    return float(total)
