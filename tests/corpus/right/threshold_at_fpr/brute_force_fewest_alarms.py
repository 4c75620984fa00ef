# origin: blind
"""Tries every score, and among the best recalls takes the fewest false alarms."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    best, best_hits = None, -1
    for candidate in np.unique(scores):
        flagged = scores > candidate
        if flagged[y_true != 1].mean() <= max_fpr and flagged[y_true == 1].sum() >= best_hits:
            best, best_hits = candidate, flagged[y_true == 1].sum()
    print("threshold", best, "catches", best_hits)
    return best
