# origin: holdout
# subtle: yes
# mistake: two-features-only
"""Assumes a plane of at most two features."""

import math


def margin_width(w):
    return 2 / math.hypot(*w[:2])
