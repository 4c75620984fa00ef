# origin: blind
"""Measures the distance between a point on each edge."""

import math


def margin_width(w):
    edge = w / (w @ w)
    return math.dist(edge, -edge)
