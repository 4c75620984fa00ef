# origin: blind
# subtle: yes
# mistake: extra-tolerance
"""isclose adds its own relative tolerance; takes in points up to 1e-5 past 1 + tol."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return (margins < 1) | np.isclose(margins, 1, atol=tol)
