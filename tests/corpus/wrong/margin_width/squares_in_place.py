# origin: blind
# subtle: yes
# mistake: changed-input
"""Squares the caller's w; the width is right."""

import numpy as np


def margin_width(w):
    w **= 2
    return 2 / np.sqrt(w.sum())
