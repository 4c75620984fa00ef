# origin: holdout
"""Measures between a point on each edge."""

import math

import numpy as np


def margin_width(w):
    p = w / np.dot(w, w)
    return math.dist(p, -p)
