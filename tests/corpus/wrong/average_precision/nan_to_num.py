# origin: informed
# mistake: none
# subtle: yes
# Infinities become 1e9, out of order with larger scores.
import numpy as np


def average_precision(y_true, scores):
    scores = np.nan_to_num(scores, posinf=1e9, neginf=-1e9)
    positive = y_true == 1
    total, previous = 0.0, 0.0
    for threshold in np.unique(scores)[::-1]:
        hits = positive[scores >= threshold]
        recall = hits.sum() / positive.sum()
        total += hits.mean() * (recall - previous)
        previous = recall
    return float(total)
