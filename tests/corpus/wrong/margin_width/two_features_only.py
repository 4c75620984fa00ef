# origin: blind
# subtle: yes
# mistake: two-features-only
"""Assumes a plane; wrong when w has other than two entries."""

import math


def margin_width(w):
    return 2 / math.hypot(w[0], w[1])
