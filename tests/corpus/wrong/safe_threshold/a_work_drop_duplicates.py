# origin: blind
# subtle: yes
# mistake: ties-merged
"""Drops repeated scores, so ties lose their separate ranks."""

import numpy as np
import pandas as pd
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = pd.Series(negative_scores).drop_duplicates().sort_values().tolist()
    n = len(ordered)
    for k in range(1, n + 1):
        if binom.sf(k - 1, n, 1 - max_fpr) <= delta:
            return float(ordered[k - 1])
    return np.inf
