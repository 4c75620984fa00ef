# origin: informed
# subtle: no
# mistake: delta-ignored
"""Takes a plain quantile."""

import numpy as np


def safe_threshold(negative_scores, max_fpr, delta):
    return np.quantile(negative_scores, 1 - max_fpr)
