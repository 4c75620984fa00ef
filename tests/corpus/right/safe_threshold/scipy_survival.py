# origin: blind
"""SciPy's survival function for all ranks at once, with slack for its rounding."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    safe = binom.sf(np.arange(n), n, 1 - max_fpr) <= delta * (1 + 1e-12)
    return np.sort(negative_scores).astype(float)[safe].min(initial=np.inf)
