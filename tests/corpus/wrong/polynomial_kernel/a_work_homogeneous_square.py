# origin: blind
# subtle: no
# mistake: no-constant degree-ignored
"""Two faults: leaves out the + 1, and always squares."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    products = np.inner(X, Z)
    return np.square(products)
