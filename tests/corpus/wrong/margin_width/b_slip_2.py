# origin: holdout
# subtle: no
# mistake: none
"""Measures from a point to itself."""

import math

import numpy as np


def margin_width(w):
    edge = w / np.dot(w, w)
    return math.dist(edge, +edge)
