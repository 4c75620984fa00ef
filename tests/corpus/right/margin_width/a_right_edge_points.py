# origin: blind
"""Finds a point on each edge of the band and measures the distance between them."""

import math

import pandas as pd


def margin_width(w):
    weights = pd.Series(w, dtype=float)
    on_edge = weights / weights.pow(2).sum()
    return math.dist(on_edge, -on_edge)
