# origin: blind
# subtle: no
# mistake: bound-for-tail
"""Uses Hoeffding's bound instead of the exact binomial tail, so it is too cautious."""

import math

import numpy as np


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    slack = math.sqrt(math.log(1 / delta) / (2 * n))
    k = math.ceil(n * (1 - max_fpr + slack))
    return np.sort(negative_scores)[k - 1] if k <= n else np.inf
