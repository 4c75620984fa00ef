# origin: blind
# subtle: yes
# mistake: ties-split
"""Takes one step per sample, so tied scores give a staircase."""

import numpy as np


def roc_curve(y_true, scores):
    n_pos = np.sum(y_true == 1)
    n_neg = len(y_true) - n_pos
    tp = fp = 0
    fpr, tpr = [0.0], [0.0]
    for i in np.argsort(scores)[::-1]:
        if y_true[i] == 1:
            tp += 1
        else:
            fp += 1
        fpr.append(fp / n_neg)
        tpr.append(tp / n_pos)
    return np.array(fpr), np.array(tpr)
