# origin: blind
"""Measures the distance between a point on each edge of the band."""

import math


def margin_width(w, b=0.0):
    upper, lower = ((side - b) * w / (w @ w) for side in (1, -1))
    return math.dist(upper, lower)
