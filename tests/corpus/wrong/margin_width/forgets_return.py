# origin: informed
# subtle: no
# mistake: no-return
"""Computes the width and drops it."""

import numpy as np


def margin_width(w):
    width = 2 / np.linalg.norm(w)
