# origin: informed
# mistake: ties-mishandled
import numpy as np


def average_precision(y_true, scores):
    positive = y_true == 1
    total, last = 0.0, 0.0
    for threshold in np.sort(scores)[::-1]:
        flagged = scores >= threshold
        hits = np.sum(flagged & positive)
        precision, recall = hits / max(flagged.sum(), 1), hits / positive.sum()
        total += precision * (recall - last) / np.sum(scores == threshold)
        last = recall
    return total
