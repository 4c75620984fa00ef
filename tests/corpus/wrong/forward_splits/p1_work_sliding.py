# origin: holdout
# mistake: sliding-window
# subtle: no
"""Trains on a sliding window."""

import numpy as np


def forward_splits(n, k, gap):
    size = n // (k + 1)
    splits = []
    for i in range(k):
        start = n - (k - i) * size
        splits.append((np.arange(i * size, start - gap), np.arange(start, start + size)))
    return splits
