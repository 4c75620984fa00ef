# origin: holdout
# mistake: gap-moves-validation
# subtle: no
"""Takes the gap out of the validation block."""

import numpy as np


def forward_splits(n, k, gap):
    size = n // (k + 1)
    splits = []
    for i in range(k):
        start = n - (k - i) * size
        splits.append((np.arange(start), np.arange(start + gap, start + size)))
    return splits
