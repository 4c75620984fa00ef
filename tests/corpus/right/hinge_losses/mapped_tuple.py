# origin: blind
"""Maps a per-class formula over the samples, and returns a tuple."""

import math


def hinge_losses(w, b, X, y):
    def loss(x, label):
        f = math.fsum(w * x) + b
        return 1 - min(f, 1) if label > 0 else 1 + max(f, -1)

    return tuple(map(loss, X, y))
