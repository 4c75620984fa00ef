# origin: blind
"""Seeds a private random.Random from rng and draws names from a hat."""

import random


def kfold_indices(n, k, rng):
    local = random.Random(int(rng.integers(2**62)))
    hat = list(range(n))
    out = []
    for left in range(k, 0, -1):
        val = local.sample(hat, len(hat) // left)
        hat = [i for i in hat if i not in val]
        out.append([[i for i in range(n) if i not in val], val])
    return out
