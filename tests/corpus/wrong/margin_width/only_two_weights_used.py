# origin: blind
# subtle: yes
# mistake: two-features-only
"""Assumes two dimensions."""

import math


def margin_width(w):
    return 2 / math.sqrt(w[0] ** 2 + w[1] ** 2)
