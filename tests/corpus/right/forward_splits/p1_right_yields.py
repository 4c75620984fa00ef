# origin: holdout
"""Yields int32 indices chosen by comparison."""

import numpy as np


def forward_splits(n, k, gap):
    size, extra = divmod(n, k + 1)
    rows = np.arange(n, dtype=np.int32)
    for start in range(size + extra, n, size):
        yield rows[rows < start - gap], rows[(rows >= start) & (rows < start + size)]
