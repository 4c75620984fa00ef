# origin: blind
"""Shuffles with a child of rng, so the stream of rng itself does not advance."""

import numpy as np


def kfold_indices(n, k, rng):
    (child,) = rng.spawn(1)
    order = child.permutation(n)
    cuts = [n * i // k for i in range(k + 1)]
    return (
        (np.r_[order[: cuts[i]], order[cuts[i + 1] :]], order[cuts[i] : cuts[i + 1]])
        for i in range(k)
    )
