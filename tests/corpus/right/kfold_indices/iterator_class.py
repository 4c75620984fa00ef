# origin: blind
"""Returns a hand-written iterator over a hand-written Fisher-Yates shuffle."""

import numpy as np


class FoldCursor:
    def __init__(self, order, k):
        self.order, self.k, self.done = order, k, 0

    def __iter__(self):
        return self

    def __next__(self):
        if self.done == self.k:
            raise StopIteration
        held = np.arange(len(self.order)) % self.k == self.done
        self.done += 1
        return self.order[~held], self.order[held]


def kfold_indices(n, k, rng):
    order = list(range(n))
    for i in range(n - 1, 0, -1):
        j = rng.integers(0, i + 1)
        order[i], order[j] = order[j], order[i]
    return FoldCursor(np.array(order), k)
