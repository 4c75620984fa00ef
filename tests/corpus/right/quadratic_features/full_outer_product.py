# origin: blind
"""The whole outer product of (x, 1): repeated columns and no square root of two."""

import numpy as np


def quadratic_features(X):
    rows = np.column_stack([X, np.ones(len(X), dtype=X.dtype)])
    return np.einsum("ni,nj->nij", rows, rows).reshape(len(X), rows.shape[1] ** 2)
