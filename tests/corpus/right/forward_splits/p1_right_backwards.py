# origin: holdout
"""Walks back from the end, then reverses."""

import numpy as np


def forward_splits(n, k, gap):
    rows, splits = np.arange(n), []
    size, end = n // (k + 1), n
    while len(splits) < k:
        splits.append((rows[: end - size - gap].copy(), rows[end - size : end].copy()))
        end -= size
    return splits[::-1]
