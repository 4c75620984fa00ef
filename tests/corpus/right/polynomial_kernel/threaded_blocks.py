# origin: blind
"""Computes blocks of rows in threads, some of them empty."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np


def polynomial_kernel(X, Z, degree):
    with ThreadPoolExecutor(2) as pool:
        return np.vstack(
            list(pool.map(lambda block: pow(1 + block @ Z.T, degree), np.array_split(X, 4)))
        )
