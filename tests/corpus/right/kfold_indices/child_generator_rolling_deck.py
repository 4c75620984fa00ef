# origin: holdout
"""Seeds a private generator from rng and rotates the deck."""

import numpy as np


def kfold_indices(n, k, rng):
    deck = np.argsort(np.random.default_rng(rng.integers(2**62)).random(n)).astype(np.int32)
    out = []
    for f in range(k):
        size = (n + f) // k
        out.append((deck[size:], deck[:size]))
        deck = np.roll(deck, -size)
    return tuple(out)
