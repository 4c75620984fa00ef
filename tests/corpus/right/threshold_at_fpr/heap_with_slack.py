# origin: blind
"""A heap, and a little slack so that 0.29 of 100 negatives allows 29."""

import heapq
import warnings


def threshold_at_fpr(y_true, scores, max_fpr, slack=1e-12):
    negatives = [s for s, label in zip(scores.tolist(), y_true, strict=True) if label != 1]
    allowed = int(max_fpr * len(negatives) + slack)
    if allowed == 0:
        warnings.warn("no false positive is allowed", stacklevel=2)
    return heapq.nlargest(allowed + 1, negatives)[-1]
