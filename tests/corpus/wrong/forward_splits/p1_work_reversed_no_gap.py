# origin: holdout
# mistake: gap-ignored latest-first
# subtle: no
"""Latest split first, and the gap is ignored."""

import numpy as np


def forward_splits(n, k, gap):
    rows, splits = np.arange(n), []
    size, end = n // (k + 1), n
    while len(splits) < k:
        splits.append((rows[: end - size].copy(), rows[end - size : end].copy()))
        end -= size
    return splits
