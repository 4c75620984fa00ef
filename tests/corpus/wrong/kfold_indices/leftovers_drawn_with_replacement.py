# origin: holdout
# subtle: yes
# mistake: sizes-by-chance
"""Two leftover rows may go to the same fold."""

import numpy as np


def kfold_indices(n, k, rng):
    fold = np.concatenate([np.repeat(np.arange(k), n // k), rng.choice(k, n % k)])
    rng.shuffle(fold)
    return [(np.where(fold != f)[0], np.where(fold == f)[0]) for f in range(k)]
