# origin: informed
# subtle: no
# mistake: binomial-underflow
"""Builds the terms up from (1 - max_fpr) ** n, which underflows."""

import numpy as np


def safe_threshold(negative_scores, max_fpr, delta):
    ordered, n = sorted(negative_scores), len(negative_scores)
    term, tail, best = (1 - max_fpr) ** n, 0.0, np.inf
    for k in range(n, 0, -1):
        tail += term
        if tail <= delta:
            best = ordered[k - 1]
        term *= k / (n - k + 1) * max_fpr / (1 - max_fpr)
    return best
