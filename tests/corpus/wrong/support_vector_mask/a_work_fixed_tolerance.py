# origin: blind
# subtle: yes
# mistake: tolerance-misused
"""Hard-codes the tolerance at 0.001."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    mask = []
    for i in range(len(y)):
        margin = y[i] * (np.dot(X[i], w) + b)
        if margin > 1 + 0.001:
            mask.append(False)
        else:
            mask.append(True)
    return mask
