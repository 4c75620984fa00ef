# origin: blind
"""Seeds a private random.Random from rng, and returns a zip object."""

import random


def kfold_indices(n, k, rng):
    order = random.Random(int(rng.integers(2**62))).sample(range(n), n)
    validations = [order[i::k] for i in range(k)]
    trains = [[row for p, row in enumerate(order) if p % k != i] for i in range(k)]
    return zip(trains, validations, strict=True)
