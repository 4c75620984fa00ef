# origin: blind
"""Uses the length of the pseudo-inverse."""

import numpy as np


def margin_width(w):
    return 2 * np.linalg.norm(np.linalg.pinv(w[None, :]))
