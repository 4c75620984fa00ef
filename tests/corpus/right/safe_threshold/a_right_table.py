# origin: blind
"""Tabulates each score's chance through the mirrored binomial, in pandas."""

import numpy as np
import pandas as pd
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    table = pd.DataFrame({"score": np.sort(negative_scores)})
    n = len(table)
    table["chance"] = binom.cdf(np.arange(n - 1, -1, -1), n, max_fpr)
    safe = table[table["chance"] <= delta]
    return float("inf") if safe.empty else safe["score"].min()
