# origin: informed
# mistake: trains-on-the-future
import numpy as np


def forward_splits(n, k, gap):
    size = n // (k + 1)
    splits = []
    for i in range(k):
        start = n - (k - i) * size
        splits.append(
            (
                np.setdiff1d(np.arange(n), np.arange(start, start + size)),
                np.arange(start, start + size),
            )
        )
    return splits
