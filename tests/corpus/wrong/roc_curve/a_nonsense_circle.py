# origin: blind
# subtle: no
# mistake: none
"""Returns points on a circle."""

import numpy as np


def roc_curve(y_true, scores):
    angles = np.linspace(0, 2 * np.pi, len(scores))
    return np.cos(angles), np.sin(angles)
