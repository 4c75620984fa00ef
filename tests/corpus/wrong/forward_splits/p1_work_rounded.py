# origin: holdout
# mistake: wrong-block-size
# subtle: yes
"""Rounds the block size to the nearest."""

import numpy as np


def forward_splits(n, k, gap):
    size = round(n / (k + 1))
    splits = []
    for i in range(k):
        start = n - (k - i) * size
        splits.append((np.arange(start - gap), np.arange(start, start + size)))
    return splits
