# origin: informed
import numpy as np


def forward_splits(n, k, gap):
    size = n // (k + 1)
    splits = []
    for i in range(k):
        start = n - (k - i) * size
        splits.append((range(start - gap), range(start, start + size)))
    return splits
