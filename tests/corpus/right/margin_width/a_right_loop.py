# origin: blind
"""Sums the squares in a loop."""

import math


def margin_width(w):
    total = 0.0
    for weight in w:
        total += float(weight) * float(weight)
    return 2 / math.sqrt(total)
