# origin: blind
"""Returns a boolean pandas Series."""

import pandas as pd


def support_vector_mask(w, b, X, y, tol):
    margins = pd.DataFrame(X).dot(w).add(b).mul(y)
    return margins.le(1 + tol)
