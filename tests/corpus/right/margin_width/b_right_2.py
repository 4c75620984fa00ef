# origin: holdout
"""Measures the distance between a point on each edge."""

import math

import numpy as np


def margin_width(w):
    edge = w / np.dot(w, w)
    return math.dist(edge, -edge)
