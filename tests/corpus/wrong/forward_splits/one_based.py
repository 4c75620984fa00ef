# origin: informed
# mistake: one-based
import numpy as np


def forward_splits(n, k, gap):
    size = n // (k + 1)
    splits = []
    for i in range(k):
        start = n - (k - i) * size
        splits.append((np.arange(start - gap) + 1, np.arange(start, start + size) + 1))
    return splits
