# origin: informed
# mistake: not-precision
import numpy as np


def average_precision(y_true, scores):
    positive = y_true == 1
    total, last = 0.0, 0.0
    for threshold in np.unique(scores)[::-1]:
        flagged = scores >= threshold
        hits = np.sum(flagged & positive)
        precision, recall = hits / len(scores), hits / positive.sum()
        total += precision * (recall - last)
        last = recall
    return total
