# origin: blind
# subtle: no
# mistake: weights-not-squared
"""w*2 for w**2: doubles the weights instead of squaring them."""

import numpy as np


def margin_width(w):
    return 2 / np.sum(w * 2) ** 0.5
