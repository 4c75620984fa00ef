# origin: informed
# mistake: interpolated
import numpy as np


def average_precision(y_true, scores):
    positive = y_true == 1
    total, last = 0.0, 0.0
    for threshold in np.unique(scores)[::-1]:
        flagged = scores >= threshold
        hits = np.sum(flagged & positive)
        recall = hits / positive.sum()
        lower = [*scores[positive & (scores <= threshold)], threshold] if recall > last else []
        precision = max((positive[scores >= t].mean() for t in lower), default=0)
        total += precision * (recall - last)
        last = recall
    return total
