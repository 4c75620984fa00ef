# origin: holdout
# mistake: none
# subtle: no
"""Returns the diagonal and the row count."""

import numpy as np


def fit_kernel_svm(K, y, C):
    return np.diag(K), len(y)
