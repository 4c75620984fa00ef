# origin: holdout
"""Uses math.hypot."""

import math


def margin_width(w):
    return 2 / math.hypot(*w.tolist())
