# origin: blind
"""Uses the allowed sklearn.utils helpers, seeded from rng."""

import numpy as np
from sklearn.utils import gen_even_slices, shuffle


def kfold_indices(n, k, rng):
    order = shuffle(np.arange(n), random_state=int(rng.integers(2**32)))
    return [(np.delete(order, part), order[part]) for part in gen_even_slices(int(n), int(k))]
