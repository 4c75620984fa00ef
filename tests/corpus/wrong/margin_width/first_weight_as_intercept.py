# origin: informed
# subtle: no
# mistake: weight-as-intercept
"""Leaves out w[0]."""

import numpy as np


def margin_width(w):
    return 2 / np.linalg.norm(w[1:])
