# origin: blind
"""Pads both sets with ones, multiplies repeatedly and returns a DataFrame."""

import pandas as pd


def polynomial_kernel(X, Z, degree):
    base = pd.DataFrame(X).assign(one=1.0).dot(pd.DataFrame(Z).assign(one=1.0).T)
    kernel = base
    for _ in range(degree - 1):
        kernel = kernel * base
    return kernel
