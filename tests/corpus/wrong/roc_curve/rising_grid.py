# origin: informed
# subtle: no
# mistake: curve-backwards fixed-thresholds
"""Two mistakes at once: a fixed grid, swept upwards."""

import numpy as np


def roc_curve(y_true, scores):
    flagged = scores >= np.linspace(0, 1, 11)[:, None]
    return flagged[:, y_true != 1].mean(axis=1), flagged[:, y_true == 1].mean(axis=1)
