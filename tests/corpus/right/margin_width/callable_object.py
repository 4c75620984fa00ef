# origin: blind
"""The task is a callable object, not a def."""

import numpy as np


class BandWidth:
    def __call__(self, w):
        return np.sqrt(4 / np.einsum("i,i", w, w))


margin_width = BandWidth()
