# origin: blind
# subtle: no
# mistake: positive-first
"""Uses the textbook layout [[TP, FP], [FN, TN]]."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    tn = fp = fn = tp = 0
    for truth, guess in zip(y_true, y_pred):
        if truth == 1 and guess == 1:
            tp += 1
        elif truth == 1:
            fn += 1
        elif guess == 1:
            fp += 1
        else:
            tn += 1
    return np.array([[tp, fp], [fn, tn]])
